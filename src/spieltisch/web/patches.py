"""Sends a page only the lines of a drawing that it does not have yet."""

import secrets
from array import array
from collections.abc import Sequence
from typing import TypedDict

KEPT = 4_000
"""Drawings, of some 10 kB each. A page whose last one is forgotten gets all of the next."""


class Patch(TypedDict):
    id: str
    """Names this drawing as the base of the next patch."""
    lines: list[str | list[int]]
    """Each is a new line, or the start and end of a run of lines in the base."""


class Patcher:
    """Keeps only the hashes of lines, under ids that cannot be guessed, so it holds no secret."""

    def __init__(self) -> None:
        self._drawings: dict[str, Sequence[int]] = {}

    def patch(self, base_id: str, drawing: str) -> Patch:
        lines = str.split(drawing, "\n")  # `Markup` would wrap each line.
        hashes = array("q", map(hash, lines))
        base = self._drawings.pop(base_id, ())
        self._drawings[new_id := secrets.token_urlsafe(12)] = hashes
        if len(self._drawings) > KEPT:
            del self._drawings[next(iter(self._drawings))]
        return Patch(id=new_id, lines=_difference(base, hashes, lines))


def _difference(base: Sequence[int], new: Sequence[int], lines: list[str]) -> list[str | list[int]]:
    """Greedy and in one pass: `difflib` would take longer than the drawing."""
    where = {line: at for at, line in enumerate(base)}
    patch: list[str | list[int]] = []
    run: list[int] = []
    for line, text in zip(new, lines, strict=True):
        if run and run[1] < len(base) and base[run[1]] == line:
            run[1] += 1
        elif line in where:
            patch.append(run := [where[line], where[line] + 1])
        else:
            patch.append(text)
            run = []
    return patch
