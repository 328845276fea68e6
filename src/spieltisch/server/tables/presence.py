"""Which seats have their table open. It is kept in memory, and is public."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

LINGER_SECONDS = 10
"""So that a reload does not show as leaving."""
RENEW_SECONDS = 4
"""How often other processes are told who is here."""

Chair = tuple[str, int | None]
"""A table's id and a seat, or `None` for its spectators."""


class Presence:
    def __init__(self, on_change: Callable[[str], None]) -> None:
        self._on_change = on_change
        self._connections: Counter[Chair] = Counter()
        self._until: dict[str, dict[int, float]] = {}
        self._untold: set[tuple[str, int]] = set()
        self._renew_at = 0.0

    def seats(self, table_id: str) -> list[int]:
        return sorted(self._until.get(table_id, ()))

    def connections(self, chair: Chair) -> int:
        return self._connections[chair]

    @contextmanager
    def connected(self, table_id: str, seat: int | None) -> Iterator[None]:
        chair = table_id, seat
        self._connections[chair] += 1
        self.notice(table_id, seat)
        try:
            yield
        finally:
            self.notice(table_id, seat)
            self._connections[chair] -= 1
            if not self._connections[chair]:
                del self._connections[chair]

    def notice(self, table_id: str, seat: int | None) -> None:
        """This process has just heard from a seat."""
        if seat is not None:
            self._untold.add((table_id, seat))
            self.hear([(table_id, seat)])

    def hear(self, chairs: Iterable[tuple[str, int]]) -> None:
        for table_id, seat in chairs:
            seats = self._until.setdefault(table_id, {})
            is_new = seat not in seats
            seats[seat] = time.monotonic() + LINGER_SECONDS
            if is_new:
                self._on_change(table_id)

    def tick(self) -> list[tuple[str, int]]:
        """Let absent seats lapse. Returns those that other processes should now hear of."""
        now = time.monotonic()
        if now >= self._renew_at:
            self._renew_at = now + RENEW_SECONDS
            for table_id, seat in self._connections:
                self.notice(table_id, seat)
            self._lapse(now)
        untold, self._untold = list(self._untold), set()
        return untold

    def _lapse(self, now: float) -> None:
        for table_id, seats in list(self._until.items()):
            staying = {seat: until for seat, until in seats.items() if until > now}
            if len(staying) < len(seats):
                self._until[table_id] = staying
                if not staying:
                    del self._until[table_id]
                self._on_change(table_id)
