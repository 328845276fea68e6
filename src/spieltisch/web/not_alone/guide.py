"""What the guide says in a first game, on either side, with that game's numbers."""

from collections.abc import Iterator

from spieltisch.web.board import Tip
from spieltisch.web.not_alone import reveal
from spieltisch.web.not_alone.moment import Moment
from spieltisch.web.not_alone.turns import WINDOWS


def tips(moment: Moment) -> list[Tip]:
    if moment.scene.is_over:
        return [_ending(moment)]
    if moment.scene.draft and not moment.kind:
        return []
    own = _for_the_creature(moment) if moment.is_creature else _for_the_hunted(moment)
    return [*_goal(moment), *_looking_back(moment), *own, *_for_both(moment)]


def _goal(moment: Moment) -> Iterator[Tip]:
    _, view = moment.terms._, moment.view
    if view["round"] > 1 or view["revealed"]:
        return
    steps = {"rescue": view["rescue_left"], "assimilation": view["assimilation_left"]}
    if moment.is_creature:
        yield Tip(
            "creature-goal",
            _("You are the Creature"),
            _(
                "Catch the Hunted to move the purple counter %(assimilation)s steps. Be quick: "
                "the blue one moves every round, and they are rescued after %(rescue)s steps.",
                **steps,
            ),
            ".na-tracks",
        )
    elif not moment.me["laid_count"]:
        yield Tip(
            "hunted-goal",
            _("You are one of the Hunted"),
            _(
                "Your team wins when the blue counter has made %(rescue)s steps. It moves every "
                "round. Each round with a catch moves the purple one, and after %(assimilation)s "
                "steps the Creature wins.",
                **steps,
            ),
            ".na-tracks",
        )


def _looking_back(moment: Moment) -> Iterator[Tip]:
    _, last = moment.terms._, reveal.latest(moment)
    if last is None or not last.is_past:
        return
    if any(one.fate == "caught" for one in last.sightings):
        yield Tip(
            "catch",
            _("A catch"),
            _(
                "%(headline)s That costs Will, shown as flames, and moves Assimilation: %(left)s. "
                "Whoever runs out of Will moves it once more.",
                headline=last.headline,
                left=moment.terms.to_go(moment.view["assimilation_left"]),
            ),
            ".na-track-assimilation",
        )
    yield Tip(
        "end",
        f"4 · {moment.terms.phase('end')}",
        _(
            "Rescue moves 1 step after every round: %(left)s. Played Places now lie face up as "
            "discards, so nobody can go there again until they take the card back.",
            left=moment.terms.to_go(moment.view["rescue_left"]),
        ),
        ".na-track-rescue",
    )


def _for_the_hunted(moment: Moment) -> Iterator[Tip]:
    terms, me, kind = moment.terms, moment.me, moment.kind
    _ = terms._
    if kind == "explore":
        yield Tip(
            "explore",
            f"1 · {terms.phase('exploration')}",
            _(
                "Tap one of your %(count)s Places to go there in secret. If the Creature guesses "
                "wrong, you use its power. The Rover, which gets you a new Place, is a good "
                "start, but the Creature knows that too.",
                count=me["hand_count"],
            ),
            ".na-pile-hand",
        )
        if me["hand_count"] <= 2 and me["discard_count"]:
            yield Tip(
                "resist",
                _("Running out of Places"),
                _(
                    "With only %(places)s in hand you are easy to find. Resisting buys 2 discards "
                    "back for each Will, and you have %(will)s. Giving up restores everything, "
                    "but moves Assimilation.",
                    places=terms.the_places(None, me["hand_count"]),
                    will=me["will"],
                ),
                ".na-choices",
            )
        if any(action.startswith("survival:") for action in moment.scene.legal):
            yield Tip(
                "survival",
                _("A Survival card"),
                _(
                    "You could play a card now, before you lay. You may play one a round, and new "
                    "ones are rare, so keep it until it helps."
                ),
                ".na-held",
            )
    if kind in WINDOWS and not moment.view["revealed"]:
        yield Tip(
            "hunted-hunting",
            f"2 · {terms.phase('hunting')}",
            _(
                "The Creature has put its token down without seeing your card: it lurks %(at)s. "
                "Next, all Places are revealed.",
                at=terms.at(moment.view["tokens"]["creature"][0]),
            ),
            ".na-places .na-token",
        )
    if kind == "use":
        yield Tip(
            "use",
            f"3 · {terms.phase('reckoning')}",
            _(
                "Nothing stops you %(at)s. Use the power of the place, or take back 1 discard "
                "instead if you have any.",
                at=terms.at(moment.view["visit"]["place"]),
            ),
            ".na-choices",
        )
    if kind in WINDOWS:
        yield Tip(
            "window",
            _("Why you are asked"),
            _(
                "You are asked for a card even if none of yours fits, so that waiting gives "
                "nothing away. To skip these questions, confirm your Place with “no further card "
                "this round”."
            ),
            ".na-do-pass",
        )


def _for_the_creature(moment: Moment) -> Iterator[Tip]:
    terms, kind = moment.terms, moment.kind
    _ = terms._
    if kind == "early-hunt":
        yield Tip(
            "early-hunt",
            f"1 · {terms.phase('exploration')}",
            _(
                "The Hunted are about to choose their places in secret. Only Despair and Force "
                "Field are played this early. You are asked even without them, so that nobody can "
                "tell what you hold."
            ),
            ".na-do-pass",
        )
    if kind == "hunt":
        yield Tip(
            "hunt",
            f"2 · {terms.phase('hunting')}",
            _(
                "You may play 1 Hunt card a round, and you draw back up to 3, so there is little "
                "reason to save them. A card with a token symbol gives you that token too."
            ),
            ".na-held",
        )
    if kind in ("hunt", "place-creature"):
        easiest = min(moment.hunted, key=lambda seat: len(moment.seats[seat]["could_be"]))
        places = moment.seats[easiest]["could_be"]
        yield Tip(
            "guess",
            _("Guess where they are"),
            _(
                "The small discs show who can be at each place. %(name)s has these to choose "
                "from: %(places)s. Tap the place where you expect someone.",
                name=terms.names[easiest],
                places=terms.places(places),
            ),
            ".na-places",
        )
    if kind == "reckoning-window":
        yield Tip(
            "creature-reckoning",
            f"3 · {terms.phase('reckoning')}",
            _(
                "The helmets show where everyone went. Whoever stands at your token is caught and "
                "loses 1 Will. The others use their places."
            ),
            ".na-places .na-pawn",
        )


def _for_both(moment: Moment) -> Iterator[Tip]:
    terms, view = moment.terms, moment.view
    _ = terms._
    if view["tokens_due"]["artemia"]:
        yield Tip(
            "artemia",
            terms.token("artemia"),
            _(
                "This round the Creature also has the green token, from a card or from a green "
                "space of the Rescue track. Whoever meets it discards 1 Place and cannot use the "
                "place."
            ),
            "[data-piece=artemia-0]",
        )
    if view["tokens_due"]["target"]:
        yield Tip(
            "target",
            terms.token("target"),
            _(
                "A Hunt card has given the Creature the yellow token for this round. The card "
                "says what happens there."
            ),
            ".na-active",
        )
    if view["beach_marker"]:
        yield Tip(
            "beach",
            _("The marker is on the Beach"),
            _(
                "Whoever uses the Beach next takes it off and gains an extra step of Rescue. Both "
                "sides know that."
            ),
            "#na-place-beach",
        )


def _ending(moment: Moment) -> Tip:
    _ = moment.terms._
    return Tip(
        "result",
        moment.terms.phase("over"),
        _(
            "There are no points: the first counter to reach its goal wins. Under each track you "
            "see where its steps came from."
        ),
        ".na-tracks",
    )
