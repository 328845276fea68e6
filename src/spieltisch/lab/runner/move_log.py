"""The game in play, noted in memory that two processes share.

A process that hangs or dies cannot say what it was doing. Its log can, and keeping it costs
a few stores a move where a message would cost a system call.
"""

import mmap
from pathlib import Path
from typing import NamedTuple

from spieltisch.engine.limits import MAX_MOVES

NOBODY = -1
_NUMBER, _SEAT, _LOADING, _MOVES, _HEADER = range(5)
_SIZE = 8 * (_HEADER + 2 * MAX_MOVES)


class Progress(NamedTuple):
    number: int
    seat: int
    """The one whose bot is running."""
    is_loading: int
    moves: int


class MoveLog:
    def __init__(self, path: Path | None = None) -> None:
        """Without a file, the log is private."""
        if path is None:
            self._memory = mmap.mmap(-1, _SIZE)
        else:
            with path.open("r+b") as file:
                if not path.stat().st_size:
                    file.truncate(_SIZE)
                self._memory = mmap.mmap(file.fileno(), _SIZE)
        self._cells = memoryview(self._memory).cast("q")

    def start_game(self, number: int) -> None:
        cells = self._cells
        cells[_SEAT], cells[_MOVES], cells[_NUMBER] = NOBODY, 0, number

    def set_seat(self, seat: int, is_loading: bool = False) -> None:
        self._cells[_LOADING], self._cells[_SEAT] = is_loading, seat

    def append(self, seat: int, action: int) -> None:
        cells = self._cells
        cells[_SEAT] = NOBODY
        end = _HEADER + 2 * cells[_MOVES]
        cells[end], cells[end + 1] = seat, action
        cells[_MOVES] += 1

    def progress(self) -> Progress:
        return Progress(*self._cells[:_HEADER])

    def moves(self) -> list[tuple[int, int]]:
        cells = self._cells[_HEADER : _HEADER + 2 * self._cells[_MOVES]].tolist()
        return list(zip(cells[::2], cells[1::2], strict=True))

    def close(self) -> None:
        self._cells.release()
        self._memory.close()
