"""Sends a page only the lines of a drawing that it does not have yet."""

import secrets
from typing import Final, TypedDict

from spieltisch.web.markup import Drawing

KEPT: Final = 4_000
"""Drawings, which share most of their parts. A page whose last one is forgotten gets all anew."""


class Patch(TypedDict):
    id: str
    """Names this drawing as the base of the next patch."""
    lines: list[str | list[int]]
    """Each is a new line, or the start and end of a run of lines in the base."""


class Patcher:
    """A patch quotes only the new drawing, and a base has an id that cannot be guessed."""

    def __init__(self) -> None:
        self._drawings: dict[str, Drawing] = {}

    def patch(self, base_id: str, drawing: Drawing) -> Patch:
        difference = _Difference(self._drawings.pop(base_id, Drawing([])), drawing)
        self._drawings[new_id := secrets.token_urlsafe(12)] = drawing
        if len(self._drawings) > KEPT:
            del self._drawings[next(iter(self._drawings))]
        return {"id": new_id, "lines": difference.lines}


class _Difference:
    """Greedy, and it looks only into parts that changed: `difflib` would outlast the drawing."""

    def __init__(self, base: Drawing, drawing: Drawing) -> None:
        self.lines: list[str | list[int]] = []
        self._kept = set(drawing.parts)
        self._starts: dict[str | Drawing, int] = {}
        self._run = [-1, -1]
        self._index(base, 0)
        self._add(drawing)

    def _index(self, old: Drawing, start: int) -> None:
        for part in old.parts:
            self._starts[part] = start
            if isinstance(part, Drawing) and part not in self._kept:
                self._index(part, start)
            start += _length(part)

    def _add(self, new: Drawing) -> None:
        for part in new.parts:
            start = self._starts.get(part)
            if start is not None:
                if self._run[1] != start:
                    self._run = [start, start]
                    self.lines.append(self._run)
                self._run[1] += _length(part)
            elif isinstance(part, Drawing):
                self._add(part)
            else:
                self.lines.append(part)
                self._run = [-1, -1]


def _length(part: str | Drawing) -> int:
    return part.length if isinstance(part, Drawing) else 1
