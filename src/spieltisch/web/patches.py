"""Sends a page only the lines of a drawing that it does not have yet."""

import secrets
from array import array
from collections.abc import Sequence
from typing import TypedDict

KEPT = 4_000
"""Drawings, of some 10 kB each. A page whose last one is forgotten gets all of the next."""

_Outline = dict[int, tuple[int, Sequence[int]]]
"""For the hash of each block of a drawing: the number of its first line, and its lines' hashes."""


class Patch(TypedDict):
    id: str
    """Names this drawing as the base of the next patch."""
    lines: list[str | list[int]]
    """Each is a new line, or the start and end of a run of lines in the base."""


class Patcher:
    """Keeps only hashes, under ids that cannot be guessed, so it holds no secret."""

    def __init__(self) -> None:
        self._drawings: dict[str, _Outline] = {}

    def patch(self, base_id: str, *blocks: str) -> Patch:
        """Each block is one line or more."""
        lines, outline = _difference(self._drawings.pop(base_id, {}), blocks)
        self._drawings[new_id := secrets.token_urlsafe(12)] = outline
        if len(self._drawings) > KEPT:
            del self._drawings[next(iter(self._drawings))]
        return Patch(id=new_id, lines=lines)


def _difference(base: _Outline, blocks: Sequence[str]) -> tuple[list[str | list[int]], _Outline]:
    """Greedy, and it looks only into blocks that changed: `difflib` would outlast the drawing."""
    keys, left_over = list(map(hash, blocks)), dict[int, int]()
    kept = set(keys)
    for start, hashes in (lines for key, lines in base.items() if key not in kept):
        left_over.update(enumerate(hashes, start))
    where = dict(zip(left_over.values(), left_over, strict=True))
    patch: list[str | list[int]] = []
    outline: _Outline = {}
    length, run = 0, [-1, -1]
    for key, block in zip(keys, blocks, strict=True):
        if key in base:
            start, hashes = base[key]
            if run[1] != start:
                patch.append(run := [start, start])
            run[1] += len(hashes)
        else:
            lines = str.split(block, "\n")  # `Markup` would wrap each line.
            hashes = array("q", map(hash, lines))
            for line, text in zip(hashes, lines, strict=True):
                if left_over.get(run[1]) == line:
                    run[1] += 1
                elif line in where:
                    patch.append(run := [where[line], where[line] + 1])
                else:
                    patch.append(text)
                    run = [-1, -1]
        outline[key] = length, hashes
        length += len(hashes)
    return patch, outline
