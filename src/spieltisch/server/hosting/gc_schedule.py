"""When to look for garbage. All tables wait while the collector runs."""

import gc
import sys

from spieltisch.server.clock import Clock
from spieltisch.server.metrics import Metrics

IDLE_SECONDS = 30
SWEEP_SECONDS = 86_400
WARM_UP_SECONDS = 3_600
GROWTH = 1.5
_COUNT_SECONDS = 10
"""Counting blocks walks through all memory."""
_NEVER = 1 << 30
_YOUNG, _ALL = 1, 2


class GcSchedule:
    """Python's own schedule would search all games again and again, and find next to nothing.

    So each object is searched once, in small steps. The few that become garbage later wait for a
    sweep of all that came after the start: once memory has grown and nobody moves. A server that is
    never idle sweeps a day on, and only if it grew after its caches had had time to fill.
    """

    def __init__(self, clock: Clock, metrics: Metrics) -> None:
        self._clock, self._metrics, self._longest = clock, metrics, 0.0
        self._blocks = self._warm_blocks = sys.getallocatedblocks()
        self._swept = self._counted = clock.monotonic()

    def install(self) -> None:
        gc.freeze()
        gc.set_threshold(20_000, _NEVER, _NEVER)

    def tick(self, last_change: float) -> None:
        """Several times a second, so that each step is short."""
        now = self._clock.monotonic()
        is_sweep = now >= self._counted + _COUNT_SECONDS and self._needs_sweep(now, last_change)
        gc.collect(_ALL if is_sweep else _YOUNG)
        self._longest = max(self._longest, self._clock.monotonic() - now)
        self._metrics.gc_pause.set(self._longest)
        if is_sweep:
            self._blocks, self._swept = sys.getallocatedblocks(), now
            self._metrics.gc_sweeps.inc()

    def _needs_sweep(self, now: float, last_change: float) -> bool:
        blocks, self._counted = sys.getallocatedblocks(), now
        if now < self._swept + WARM_UP_SECONDS:
            self._warm_blocks = blocks
        # Another allocator, as with PYTHONMALLOC=malloc, counts no blocks.
        is_convenient = blocks >= GROWTH * self._blocks > 0 and now > last_change + IDLE_SECONDS
        is_overdue = blocks >= GROWTH * self._warm_blocks and now > self._swept + SWEEP_SECONDS
        return is_convenient or is_overdue
