"""How a turn is taken: what is confirmed, what is warned of, and what others may watch."""

from collections.abc import Sequence

from spieltisch.games.not_alone.text.places import LAIR, NUMBERS
from spieltisch.games.not_alone.text.terms import in_play
from spieltisch.games.not_alone.web.display import Display

WINDOWS = ("early-hunt", "hunting-window", "reckoning-window", "end-window", "detector", "dodge")
CARD_DECISIONS = (*WINDOWS, "explore", "hunt", "use")
"""Here a seat may hold a card to play, so that a quick answer would tell what it holds."""

_ALWAYS_OPEN = (
    "place-creature", "place-target", "place-artemia", "anticipation", "ascendancy", "phobia",
    "detour", "detour-which", "detour-to", "cataclysm", "order", "rover", "source", "hologram",
    "wrong-track", "wrong-track-to", "double-back",
)  # fmt: skip
_OPEN_AFTER_THE_REVEAL = ("use", "gate", "take-back", "take-one", "discard", "scream")


def open_actions(display: Display) -> list[str] | None:
    view, kind = display.view, display.kind
    if kind in WINDOWS:
        return ["pass"]
    hands_are_known = view["revealed"] and not view["smokescreen"]
    if kind in _ALWAYS_OPEN or (kind in _OPEN_AFTER_THE_REVEAL and hands_are_known):
        return [action for action in display.scene.legal if not action.startswith("survival:")]
    return None


def needs_confirming(display: Display, steps: Sequence[str]) -> bool:
    """Passing is not confirmed, nor the Swamp's two picks: a round is to take four taps."""
    verbs = [step.partition(":")[0] for step in steps]
    if verbs == ["pass"]:
        return display.kind not in (*WINDOWS, "hunt")
    return verbs != ["power", "take", "take"]


def warning(display: Display, action: str) -> str:
    _, view, legal = display.terms._, display.view, display.scene.legal
    if action == "pass" and "hunt:stasis" in legal and view["rescue_left"] == 1:
        return _("Without Stasis, Rescue arrives now and you lose.")
    if action == "resist:2" and display.me["discard_count"] <= 2:
        return _("1 Will is enough to take back all your discards.")
    if action == "give-up" and view["assimilation_left"] == 1:
        return _("Giving up completes the Assimilation: the Hunted lose.")
    if action == "pass" and "survival:dodge" in legal and _a_catch_ends_it(display):
        return _("Without Dodge you are caught, and the Hunted lose.")
    if _costs_the_last_will(display, action) and view["assimilation_left"] == 1:
        return _("This costs your last Will, and the Hunted lose.")
    if view["assimilation_left"] == 1 and _leads_the_creature_to_someone(display, action):
        return _("The Creature would find someone there, and one catch loses the game.")
    return ""


def _a_catch_ends_it(display: Display) -> bool:
    view, seats = display.view, display.seats
    place = view["visit"]["place"]
    catches = int(place in view["tokens"]["creature"])
    catches += in_play(view, "clone") and place in view["tokens"]["target"]
    loss = catches * (2 if place == LAIR else 1) + in_play(view, "fierceness")
    runs_out = display.me["will"] <= loss or any(not seats[seat]["will"] for seat in display.hunted)
    named = [play["seat"] for play in view["hunt_played"] if play["as"] == "anticipation"]
    is_foreseen = any(seat == display.scene.seat or seats[seat]["caught"] for seat in named)
    return bool(view["assimilation_left"] <= 1 + is_foreseen + runs_out)


def _costs_the_last_will(display: Display, action: str) -> bool:
    mutates = (
        action == "pass"
        and "survival:detector" in display.scene.legal
        and in_play(display.view, "mutation")
    )
    return (action == "lose-will" or mutates) and display.me["will"] == 1


def _leads_the_creature_to_someone(display: Display, action: str) -> bool:
    if display.kind != "wrong-track-to":
        return False
    place = NUMBERS[action.partition(":")[2]]
    return any(place in display.seats[seat]["at"] for seat in display.hunted)
