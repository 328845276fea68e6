"""What speaks for a move, in this position's numbers. Found by trying the move out."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import TYPE_CHECKING

from spieltisch.engine.game import Seen
from spieltisch.engine.history import Json
from spieltisch.engine.preview import Preview, preview
from spieltisch.games.notre_dame.rules.box import MAX_RATS
from spieltisch.games.notre_dame.rules.trial import trial_game
from spieltisch.games.notre_dame.text import sums
from spieltisch.games.notre_dame.text.terms import Terms, borough_of

if TYPE_CHECKING:
    from spieltisch.games.notre_dame.text.wording import NotreDameWording

_COUNTED_IN_THEIR_GAIN = ("school", "bank", "residence")
_OPENS_A_TURN = ("keep", "play", "hire", "plague")


def standing(words: NotreDameWording, view: Json) -> str:
    terms, seats = words.terms, view["seats"]
    own = seats[words.seat]
    return terms._(
        "%(prestige)s (best rival: %(rival)s), %(coins)s, %(cubes)s in supply, %(rats)s.",
        prestige=terms.prestige(own["prestige"]),
        rival=max(seat["prestige"] for seat in seats if seat is not own),
        coins=terms.coins(own["coins"]),
        cubes=terms.cubes(own["cubes"]),
        rats=terms.rats(own["rats"]),
    )


def reason(words: NotreDameWording, seen: Seen, move: Json) -> str:
    terms, view, actions = words.terms, seen.view(), move["actions"]
    verb, _colon, card = actions[0].partition(":")
    if verb == "keep":
        playing = f"play:{card}"
        effects = _effects(terms, view, preview(trial_game(seen, playing), [playing]))
        return terms._("If played now – %(effects)s", effects=" ".join(effects))
    return " ".join(_effects(terms, view, preview(seen, actions)))


def _effects(terms: Terms, view: Json, tried: Preview) -> list[str]:
    seat = tried.seen.seat
    turn = takewhile(lambda event: event["type"] not in ("phase", "payout", "round"), tried.events)
    events = [event for event in turn if event.get("seat") == seat]
    gains = [event for event in events if event["type"] in sums.GAINS]
    by_source = groupby(gains, key=lambda event: event["source"])
    sentences = [_gains(terms, source, list(same)) for source, same in by_source]
    for event in events:
        if event["type"] == "move":
            sentences += _lasting(terms, view, seat, event, bool(gains))
    sentences += _still_open(terms, tried)
    return [*(sentences or [_nothing(terms, view["seats"][seat])]), *_plague(terms, view, tried)]


def _gains(terms: Terms, source: str, events: list[Json]) -> str:
    parts = [
        terms._("%(sum)s (then %(total)s)", sum=sums.gain(terms, event), total=event["total"])
        if event["amount"]
        else sums.gain(terms, event)
        for event in events
    ]
    return f"{terms.name(source)}: {', '.join(parts)}."


def _nothing(terms: Terms, own: Json) -> str:
    return terms._(
        "No gain and no cost: still %(prestige)s and %(coins)s.",
        prestige=terms.prestige(own["prestige"]),
        coins=terms.coins(own["coins"]),
    )


def _lasting(terms: Terms, view: Json, seat: int, move: Json, has_gained: bool) -> Iterator[str]:
    """What moving pieces changes for the rounds to come."""
    before = view["seats"][seat]["pieces"]
    if move["from"] in before:
        yield _sector(terms, move["from"], before[move["from"]] - move["cubes"] - move["friend"])
    if move["to"] == "cathedral":
        others = sum(each["cathedral"] for each in view["seats"]) - view["seats"][seat]["cathedral"]
        yield terms._(
            "That makes %(own)s of %(all)s cubes in the cathedral, which shares out %(payout)s "
            "prestige after round %(round)s.",
            own=move["pieces"],
            all=others + move["pieces"],
            payout=view["payout"],
            round=3 * view["period"],
        )
    elif move["to"] in before and not (has_gained and move["to"] in _COUNTED_IN_THEIR_GAIN):
        yield _sector(terms, move["to"], move["pieces"])


def _sector(terms: Terms, sector: str, pieces: int) -> str:
    if sector == "hospital":
        return terms._("The hospital then keeps off %(rats)s a round.", rats=terms.rats(pieces))
    if sector == "park" and pieces % 2:
        return terms._(
            "With %(pieces)s, the park is 1 short of adding %(bonus)s to each gain of prestige.",
            pieces=terms.pieces(pieces),
            bonus=pieces // 2 + 1,
        )
    if sector == "park" and pieces:
        return terms._(
            "With %(pieces)s, the park adds %(bonus)s to each gain of prestige.",
            pieces=terms.pieces(pieces),
            bonus=pieces // 2,
        )
    return terms._(
        "The sector %(sector)s then has %(pieces)s.",
        sector=terms.card(sector),
        pieces=terms.pieces(pieces),
    )


def _still_open(terms: Terms, tried: Preview) -> Iterator[str]:
    """What the rest of an unfinished turn has to offer."""
    seen, view = tried.seen, tried.seen.view()
    if tried.unveils or seen.seat not in seen.to_act or view["decision"]["kind"] in _OPENS_A_TURN:
        return
    decision, own = view["decision"], view["seats"][seen.seat]
    options = [name for name in map(seen.action_name, seen.legal_actions()) if name != "pass"]
    match decision["kind"]:
        case "donate" if options:
            yield terms._(
                "%(coins)s at hand. %(effect)s",
                coins=terms.coins(own["coins"]),
                effect=terms.effect("cathedral"),
            )
        case _ if not options:
            yield terms._(
                "It has no effect as things stand (%(coins)s, %(cubes)s in supply).",
                coins=terms.coins(own["coins"]),
                cubes=terms.cubes(own["cubes"]),
            )
        case "fetch":
            yield terms._("With 0 cubes in supply, one has to move from elsewhere on the board.")
            if (sector := decision["to"]) in own["pieces"]:
                yield _sector(terms, sector, own["pieces"][sector] + 1)
            yield terms.effect(sector)
        case "drive":
            markets = [name.partition(":")[2] for name in options]
            messages = [
                market
                for market in markets
                if market in view["messages"] and borough_of(market) in own["open_colours"]
            ]
            yield terms._(
                "The carriage has %(messages)s within reach.",
                messages=terms.messages(len(messages)),
            )
        case "reward":
            yield terms.ngettext(
                "%(num)s reward to choose: a coin, a cube or a rat less.",
                "%(num)s rewards to choose: a coin, a cube or a rat less.",
                decision["left"],
            )
        case "friend":
            yield terms._(
                "The friend can use any of %(num)s sectors, and needs no cube.", num=len(options)
            )
        case "message":
            yield terms._("Message: %(reward)s.", reward=terms.message(decision["message"]))
        case _:
            yield terms.effect(own["hired"])
            yield terms._("Ways to go on: %(num)s.", num=len(options))


def _plague(terms: Terms, view: Json, tried: Preview) -> Iterator[str]:
    if not sums.plague_is_due(view):
        return
    seat = tried.seen.seat
    before = sums.rats_ahead(view["seats"][seat])
    after = sums.rats_ahead(tried.seen.view()["seats"][seat])
    for event in tried.events:
        if event["type"] == "plague" and event["seat"] == seat:  # The move ends the round.
            after = max(0, event["total"] - event["amount"] + event["change"])
    if after > MAX_RATS:
        yield terms._(
            "As things stand, the rats reach %(num)s and the plague breaks out.", num=after
        )
    elif after != before:
        yield terms._(
            "After the plague the rats stand at %(after)s instead of %(before)s.",
            after=after,
            before=before,
        )
