"""Which lines of the table talk still count."""

from collections.abc import Iterable

from spieltisch.server.tables.schemas import Line


def standing(lines: Iterable[Line]) -> dict[int, Line]:
    """By number. Going back voids the phrases from that round on, since bots act on them."""
    kept: dict[int, Line] = {}
    for number, line in enumerate(lines):
        if line.kind == "went-back":
            kept = {
                n: old for n, old in kept.items() if old.kind != "phrase" or old.round < line.round
            }
        kept[number] = line
    return kept
