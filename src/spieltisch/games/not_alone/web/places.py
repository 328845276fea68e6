"""The ten places: what lies on each, who is or can be there, and what a tap on it does."""

from collections.abc import Iterator
from typing import NamedTuple

from spieltisch.engine.history import Json
from ..rules.board import PLACE_IDS
from ..rules.view_types import HuntedSeat
from ..text.places import PLACES
from ..text.summary import place_facts
from ..text.terms import TOKENS
from .display import Display, Steps

_VERBS = (*TOKENS, "lay", "keep", "move", "choose", "power", "reserve")


class Piece(NamedTuple):
    key: str
    """The same wherever the piece is, so that it is seen to move."""
    token: str = ""
    seat: int = 0


class Tile(NamedTuple):
    number: int
    key: str
    label: str
    """All that the tile shows, for a screen reader."""
    steps: Steps
    is_chosen: bool
    tokens: list[Piece]
    pawns: list[Piece]
    suspects: list[int]
    """The Hunted who can be here."""
    state: str


def tiles(display: Display) -> list[Tile]:
    return [_tile(display, number) for number in PLACES]


def tokens_in_waiting(display: Display) -> list[Piece]:
    """The tokens that the Creature has yet to place this round."""
    if display.view["revealed"] or display.scene.is_over:
        return []
    return [
        Piece(f"{token}-0", token)
        for token, due in display.view["tokens_due"].items()
        if due and not _covered_by(display, token)
    ]


def _tile(display: Display, number: int) -> Tile:
    key, terms = PLACE_IDS[number], display.terms
    tokens = [
        Piece(f"{token}-{places.index(number)}", token)
        for token in TOKENS
        if number in (places := _covered_by(display, token))
    ]
    pawns = [
        Piece(f"pawn-{seat}-{index}", seat=seat)
        for seat, hunted in display.hunted.items()
        for index, place in enumerate(whereabouts(hunted))
        if place == number
    ]
    suspects = [
        seat
        for seat, hunted in display.hunted.items()
        if number in hunted["could_be"] and not whereabouts(hunted) and not display.scene.is_over
    ]
    steps = _steps(display, key)
    sentences = [f"{number} {terms.place(number)}", terms.gist(number)]
    if steps and steps[-1] in display.scene.legal:
        sentences[0] = display.scene.words.action(display.view, steps[-1])
    covered = {token: _covered_by(display, token) for token in TOKENS}
    sentences += place_facts(terms, {**display.view, "tokens": covered}, number)
    sentences += _company(display, [pawn.seat for pawn in pawns], suspects)
    is_chosen = bool(steps) and steps[-1] in display.scene.draft[-1:]
    label, state = ". ".join(sentences), _state(display, number)
    return Tile(number, key, label, steps, is_chosen, tokens, pawns, suspects, state)


def whereabouts(hunted: HuntedSeat) -> list[int]:
    """Where this onlooker knows one of the Hunted to be."""
    return hunted["at"] or hunted["laid"] or []


def slot_state(hunted: HuntedSeat, number: int) -> str:
    """In a Hunted's panel. A Place is `open` if they can be there, and else `kept` in hand."""
    if number not in hunted["owned"]:
        return "unowned"
    if number in (hunted["laid"] or ()):
        return "here"
    if number in (hunted["discard"] or ()):
        return "discarded"
    return "open" if number in hunted["could_be"] and not whereabouts(hunted) else "kept"


def _covered_by(display: Display, token: str) -> list[int]:
    """The last token brings on the reveal, so it is not in the view while it awaits Confirm."""
    chosen = [place for place, key in PLACE_IDS.items() if display.scene.chosen == f"{token}:{key}"]
    return [*display.view["tokens"][token], *chosen]


def _steps(display: Display, key: str) -> Steps:
    if verb := display.verb_among(*_VERBS):
        # Most places have no power or reserve card on offer; a tap on those opens their card.
        action = f"{verb}:{key}"
        return [action] if verb not in ("power", "reserve") or action in display.options else []
    if goes_straight_to_the_token(display):
        return ["pass", f"creature:{key}"]
    return []


def goes_straight_to_the_token(display: Display) -> bool:
    """A Creature that plays no card need not say so first: it taps where it hunts."""
    verbs = [step.partition(":")[0] for step in display.scene.draft[-2:]]
    return "pass" in display.options and (display.kind == "hunt" or verbs == ["pass", "creature"])


def _company(display: Display, present: list[int], suspects: list[int]) -> Iterator[str]:
    terms = display.terms
    if present:
        yield terms._(
            "Here: %(names)s", names=terms.listing([terms.names[seat] for seat in present])
        )
    if suspects:
        yield terms._(
            "Can be here: %(names)s", names=terms.listing([terms.names[seat] for seat in suspects])
        )


def _state(display: Display, number: int) -> str:
    _, view = display.terms._, display.view
    if number in view["ineffective"]:
        return _("ineffective")
    if number in view["barred"] and not view["revealed"]:
        return _("barred")
    return _("used up") if number in view["spent"] else ""


def plain(tile: Tile) -> tuple[Json, list[tuple[str, str]], list[tuple[str, int | None]]]:
    """What a place looks like, with its tokens and pawns, as data that a cache can compare."""
    face = {
        "number": tile.number,
        "key": tile.key,
        "state": tile.state,
        "suspects": [*tile.suspects],
    }
    tokens = [(piece.key, piece.token) for piece in tile.tokens]
    return face, tokens, [(piece.key, piece.seat) for piece in tile.pawns]
