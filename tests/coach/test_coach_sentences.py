"""Comparisons from playouts, habits, readability, and the talk that a review heeds."""

import json

import numpy as np
import pytest

import spieltisch
from spieltisch.bots import coach
from spieltisch.bots.advice import Advice, Measure
from spieltisch.bots.coach.habits import Slip, costliest_habits
from spieltisch.bots.coach.moves import compared, contrasts
from spieltisch.i18n.coach import worded_hint, worded_review
from spieltisch.i18n.language import language
from tests.cli.helpers import check_refused
from tests.cli.helpers import spieltisch as command
from tests.coach.helpers import NAMES, thrown_away
from tests.games.not_alone.rules.helpers import hunted, not_alone, play, until
from tests.games.notre_dame.rules.helpers import at_hiring


def why(game, seat, first, second, code="en"):
    seen = game.seen_by(seat)
    moves = compared(seen, [Advice(seen.parse_action(each), 0.5, 0.5) for each in (first, second)])
    return worded_hint(seen, moves, language(code), NAMES[: game.players])["moves"][0]["reason"]


def test_the_doctor_is_praised_for_the_plague_that_stays_away():
    game = at_hiring({"rats": 9, "prestige": 9}, {}, players=2, persons=["doctor", "hostess"])
    assert "plague costs prestige in round 1 in 0 of 10 cases instead of 10" in why(
        game, 0, "hire:doctor", "pass"
    )
    assert "Der Preis: die Seuche kostet in Runde 1 in 10 von 10" in why(
        game, 0, "pass", "hire:doctor", "de"
    )


def test_what_is_a_gain_depends_on_the_side():
    game = play(not_alone(hunt="detour"), "1 lay:beach, 0 creature:river, 0 hunt:detour")
    gains = why(game, 0, "move:river", "move:rover").partition("The price")[0]
    assert "here: Assimilation advances" in gains
    fresh = not_alone()  # Unlike the Lair, the Jungle can never bring a new Place.
    gains, _, price = why(fresh, 1, "lay:jungle", "lay:rover").partition("The price")
    assert "Places in all" not in gains
    assert "5.0 Places in all instead of" in price
    gains = why(fresh, 1, "lay:rover", "lay:jungle").partition("The price")[0]
    assert "Places in all instead of 5.0" in gains


@pytest.mark.parametrize(
    ("card", "told"),
    [
        ("stasis", "Rescue stands still in 10 of 10 cases instead of 0"),
        ("tracking", "2 Hunt cards are allowed next round in 10 of 10 cases instead of 0"),
    ],
)
def test_a_card_at_the_end_of_the_round_shows_what_it_does(card, told):
    game = play(not_alone(hunt=card), "1 lay:beach, 0 creature:river")
    assert f"here: {told}." in why(until(game, 0, "end-window"), 0, f"hunt:{card}", "pass")


@pytest.mark.parametrize(
    ("place", "told"),
    [("beach", "the marker ends up on the Beach"), ("river", "two Places are laid next round")],
)
def test_a_power_that_pays_later_shows_what_it_does(place, told):
    game = until(play(not_alone(), f"1 lay:{place}, 0 creature:lair"), 1, "use")
    assert f"here: {told} in 10 of 10 cases instead of 0." in why(game, 1, f"power:{place}", "pass")


def test_healing_a_team_mate_and_a_second_step_of_assimilation_are_differences():
    game = not_alone(hunted(extra=[9]), hunted(will=1))
    play(game, "1 lay:source, 2 lay:river, 0 creature:lair, 1 power:source")
    assert "the other Hunted keep 2.0 Will instead of 1.0" in why(game, 1, "heal:2", "draw")
    game = play(not_alone(hunted(discard=[1, 2, 3, 4]), hunt="anticipation"), "1 lay:rover")
    assert "Assimilation gains several steps" in why(game, 0, "hunt:anticipation", "pass")


def test_habits_are_sorted_by_the_cost_that_is_shown():
    small = [Slip(n, n, "keep:inn", f"keep:{n}", 0.09, 1.0, 3) for n in (1, 2)]
    large = [Slip(n, n, "hire:monk", f"hire:{n}", 0.01, 3.0, 1.5) for n in (3, 4)]
    assert [each["points"] for each in costliest_habits([*small, *large])] == [6, 2]


def test_noise_and_trifles_are_no_contrast():
    rng = np.random.default_rng(0)
    base = rng.normal(size=32) * 10
    measures = [
        Measure("noise", 1, rng.normal(size=(2, 32)) * 10, 1),
        Measure("trifle", 1, np.array([base + 0.1, base]), 1),
        Measure("rats", 1, np.array([base + 1, base]), -1),
        Measure("rats", 2, np.array([base + 2, base]), -1),
    ]
    found = [(each["measure"], each["round"], each["is_gain"]) for each in contrasts(measures)]
    assert found == [("rats", 2, False)]


def test_a_habit_is_a_slip_that_comes_again_and_each_counts_once():
    pairs = [("keep:inn", "keep:bank"), ("keep:inn", "keep:bank"), ("keep:inn", "keep:park")]
    pairs += [("pass", "hire:monk"), ("pass", "drive:centre")]
    slips = [Slip(n, n + 1, *pair, 0.02, 1.5, 1) for n, pair in enumerate(pairs)]
    (habit,) = costliest_habits(slips)
    assert (habit["kind"], habit["action"], habit["rounds"]) == ("played", "keep:inn", [1, 2, 3])
    assert (habit["cost"], habit["points"]) == (0.06, 4.5)


def test_slips_within_one_round_are_no_habit():
    slips = [Slip(step, 9, f"discard:{step}", "discard:wreck", 0.03, None, 1) for step in (4, 5)]
    assert costliest_habits(slips) == []
    assert len(costliest_habits([slips[0], slips[1]._replace(round=10)])) == 1


def test_a_review_ends_with_the_habit_of_hiring_nobody():
    game = spieltisch.new_game("notre-dame", 2, 3)
    bot = spieltisch.make_bot("normal", 0)
    while not game.is_over:
        seen = game.seen_by(game.to_act[0])
        skips = seen.seat == 0 and seen.view()["phase"] == "hiring"
        game.apply(seen.seat, "pass" if skips else bot.choose(seen))
    judged = [coach.judge_seat(game.record(), 0), None]
    habits = worded_review(game.record(), judged, language("en"), NAMES[:2])["habits"]
    assert habits[0][0].startswith("“Hire nobody” was chosen")
    assert habits[1] is None


@pytest.mark.parametrize(("seat", "verb"), [(0, "creature:"), (1, "lay:")])
def test_whoever_always_takes_the_first_place_is_easy_to_read(seat, verb):
    def readability(is_habitual):
        game = spieltisch.new_game("not-alone", 2, 2, rescue_steps=22, assimilation_steps=20)
        bot = spieltisch.make_bot("normal", 0)
        while not game.is_over:
            seen = game.seen_by(game.to_act[0])
            action = seen.action_name(bot.choose(seen))
            if is_habitual and action.startswith(verb):
                place = min(seen.view()["seats"][1]["could_be"])
                legal = [a for a in map(seen.action_name, seen.legal_actions()) if verb in a]
                action = legal[0 if seat else place - 1]
            game.apply(seen.seat, action)
        return coach.review._readability(game.record(), seat)

    assert readability(True)["is_readable"]
    assert not readability(False)["is_readable"]


def test_a_review_hears_what_was_said_before_a_move_and_nothing_later(monkeypatch):
    heard = []

    def advise(seen, seed):
        heard.append([line["phrase"] for line in seen.talk()])
        return [Advice(seen.parse_action("give-up"), 0.5, 1)]

    monkeypatch.setattr(coach.review, "advise", advise)
    record = thrown_away().record()
    last = sum(seat != "chance" for seat, _ in record["moves"]) - 1
    said = {"going:river": last, "going:lair": last + 1}
    talk = [{"step": step, "seat": 1, "round": 1, "phrase": text} for text, step in said.items()]
    coach.costliest_moves(record | {"talk": talk}, 1)
    assert heard == [["going:river"]]


def test_the_command_blames_no_move_that_the_record_says_was_hinted(tmp_path):
    def review(*talk):
        (file := tmp_path / "game.json").write_text(json.dumps(record | {"talk": talk}))
        return command("review", file, "--json")

    record = thrown_away().record()
    hint = {"step": 0, "seat": 1, "round": 1}
    assert json.loads(review(hint | {"hint": [["lay:river"]]}).stdout)["costliest"][1]
    assert not json.loads(review(hint | {"hint": [["give-up"]]}).stdout)["costliest"][1]
    check_refused(review(hint), "Line 1")
