"""What a choice would give, and whether it lets the rats pass 9. Found by trying it out."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from spieltisch.engine.game import Seen
from spieltisch.engine.history import Json
from spieltisch.engine.preview import Preview, preview
from spieltisch.games.notre_dame.rules.box import MAX_RATS
from spieltisch.games.notre_dame.rules.trial import trial_game
from spieltisch.games.notre_dame.text import sums
from spieltisch.games.notre_dame.text.terms import Terms
from spieltisch.web.turn import legal_names

_OPENS_A_TURN = ("keep", "play", "hire", "plague")


class Prospect(NamedTuple):
    gains: Sequence[tuple[str, int]] = ()
    """A kind of `sums.GAINS` and an amount that is not 0."""
    note: str = ""
    pieces: int = 0
    """How many there would then be where pieces move to."""


def prospect(terms: Terms, seen: Seen, action: str) -> Prospect:
    """Of a legal action, or of playing any card or hiring any person as things stand."""
    if action.startswith(("play:", "hire:")):
        seen = trial_game(seen, action)
    tried = preview(seen, [action])
    gains: Counter[str] = Counter()
    pieces = 0
    for event in takewhile(lambda event: event["type"] != "phase", tried.events):
        if event["type"] == "move":
            pieces = event["pieces"]
        elif event["type"] in sums.GAINS and event["source"] != "hire":
            gains[event["type"]] += event["amount"]
    found = [(kind, amount) for kind, amount in gains.items() if amount]
    if _goes_on(tried):
        ahead = _what_follows(terms, tried.seen)
        return Prospect([*found, *ahead.gains], ahead.note, pieces or ahead.pieces)
    if action == "hire:doctor":
        rats = terms.rats(seen.view()["plague_rats"])
        return Prospect(note=terms._("keeps off %(rats)s", rats=rats))
    if gains and not found:
        note = terms._("no rat to chase away") if "rats" in gains else terms._("no gain now")
        return Prospect(note=note, pieces=pieces)
    return Prospect(found, pieces=pieces)


@lru_cache(maxsize=8)
def reckless(seen: Seen) -> frozenset[str]:
    """The legal actions that would let the rats pass 9, however the turn goes on.

    Rats that pass 9 whatever the seat does are no fault of a choice. Nor is a first card that
    merely leaves the cure to the second.
    """
    view = seen.view()
    decision = view["decision"]
    if decision is None or decision["kind"] in ("keep", "plague"):
        return frozenset()
    seat = view["seats"][seen.seat]
    if sums.rats_ahead(seat) + seat["pieces"]["hospital"] <= MAX_RATS:
        return frozenset()  # Safe even with an empty hospital, so there is nothing to search.
    has_a_card_to_come = len(seat["played"]) + (decision["kind"] == "play") < 2
    if has_a_card_to_come and sums.rats_ahead(seat) > MAX_RATS:
        return frozenset()
    legal = legal_names(seen)
    doomed = frozenset(action for action in legal if _is_doomed(seen, action))
    return doomed if len(doomed) < len(legal) or sums.rats_ahead(seat) <= MAX_RATS else frozenset()


def _is_doomed(seen: Seen, action: str) -> bool:
    tried = preview(seen, [action])
    for event in tried.events:
        if event["type"] == "plague" and event["seat"] == seen.seat:
            return bool(event["outbreak"])
    if _goes_on(tried):
        return all(_is_doomed(tried.seen, step) for step in legal_names(tried.seen))
    return sums.rats_ahead(tried.seen.view()["seats"][seen.seat]) > MAX_RATS


def _goes_on(tried: Preview) -> bool:
    """Whether the same turn has a further step."""
    if tried.unveils or tried.seen.seat not in tried.seen.to_act:
        return False
    return tried.seen.view()["decision"]["kind"] not in _OPENS_A_TURN


def _what_follows(terms: Terms, seen: Seen) -> Prospect:
    _, view = terms._, seen.view()
    decision: Json = view["decision"]
    options = [action for action in legal_names(seen) if action != "pass"]
    match decision["kind"]:
        case "donate" if not view["seats"][seen.seat]["coins"]:
            return Prospect(note=_("no coin to donate"))
        case "donate" | "fetch" if not options:
            return Prospect(note=_("no cube to place"))
        case _ if not options:
            return Prospect(note=_("no effect now"))
        case "drive":
            return Prospect(note=_("up to %(streets)s", streets=terms.streets(decision["streets"])))
        case "reward":
            return Prospect(note=_("choose %(num)s", num=decision["left"]))
        case "bishop" | "friend":
            return Prospect(note=_("choice of %(sectors)s", sectors=terms.sectors(len(options))))
        case "jester-from":
            return Prospect(note=_("a sector’s action"))
        case "minstrel-from":
            return Prospect(note=_("regrouping only"))
        case "fetch":
            # A cube that leaves the park may lessen the gain, so the best source is shown.
            best = max(
                (prospect(terms, seen, action) for action in options),
                key=lambda each: list(each.gains),
            )
            moving = _("cube from the board")
            return best._replace(note=f"{best.note}, {moving}" if best.note else moving)
        case "donate":
            most = dict(prospect(terms, seen, options[-1]).gains)["prestige"]
            return Prospect(note=_("up to %(prestige)s", prestige=terms.prestige(most)))
        case _:
            return Prospect()
