"""The game in play, noted in memory that two processes share.

A process that hangs or dies cannot say what it was doing. Its journal can, and keeping it costs
a few stores a move where a message would cost a system call.
"""

import mmap
from pathlib import Path

from spieltisch.engine.limits import MAX_MOVES

NOBODY = -1
_NUMBER, _SEAT, _LOADING, _MOVES, _HEADER = range(5)
SIZE = 8 * (_HEADER + 2 * MAX_MOVES)


class Journal:
    def __init__(self, path: Path | None = None) -> None:
        """Opens a file of `SIZE` bytes. Without one, the journal is private."""
        if path is None:
            self._memory = mmap.mmap(-1, SIZE)
        else:
            with path.open("r+b") as file:
                self._memory = mmap.mmap(file.fileno(), SIZE)
        self._cells = memoryview(self._memory).cast("q")

    def begin(self, number: int) -> None:
        cells = self._cells
        cells[_SEAT], cells[_MOVES], cells[_NUMBER] = NOBODY, 0, number

    def ask(self, seat: int, loading: bool = False) -> None:
        self._cells[_LOADING], self._cells[_SEAT] = loading, seat

    def note(self, seat: int, action: int) -> None:
        cells = self._cells
        cells[_SEAT] = NOBODY
        end = _HEADER + 2 * cells[_MOVES]
        cells[end], cells[end + 1] = seat, action
        cells[_MOVES] += 1

    def moment(self) -> tuple[int, int, bool, int]:
        """The game's number, the seat asked, whether its bot is loading, and the moves made."""
        number, seat, loading, moves = self._cells[:_HEADER]
        return number, seat, bool(loading), moves

    def moves(self) -> list[tuple[int, int]]:
        cells = self._cells[_HEADER : _HEADER + 2 * self._cells[_MOVES]].tolist()
        return list(zip(cells[::2], cells[1::2], strict=True))

    def close(self) -> None:
        self._cells.release()
        self._memory.close()
