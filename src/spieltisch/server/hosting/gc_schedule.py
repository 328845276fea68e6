"""When to look for garbage. All tables wait while the collector runs."""

import gc
import sys

from spieltisch.server.clock import Clock
from spieltisch.server.metrics import Metrics

IDLE_SECONDS = 30
SWEEP_SECONDS = 86_400
WARM_UP_SECONDS = 3_600
GROWTH = 1.5
_NEVER = 1 << 30


class GcSchedule:
    """Python's own schedule would search all games again and again, and find next to nothing.

    So each object is searched once, in small steps, and then frozen. The few that become garbage
    later wait for a sweep of everything: once memory has grown and nobody moves. A server that is
    never idle sweeps a day on, and only if it grew after its caches had had time to fill.
    """

    def __init__(self, clock: Clock, metrics: Metrics) -> None:
        self._clock, self._metrics, self._longest = clock, metrics, 0.0
        self._blocks = self._warm_blocks = sys.getallocatedblocks()
        self._swept = clock.monotonic()

    def install(self) -> None:
        gc.freeze()
        gc.set_threshold(20_000, _NEVER)

    def tick(self, last_change: float) -> None:
        """Several times a second, so that each step is short."""
        now, blocks = self._clock.monotonic(), sys.getallocatedblocks()
        if now < self._swept + WARM_UP_SECONDS:
            self._warm_blocks = blocks
        # Another allocator, as with PYTHONMALLOC=malloc, counts no blocks.
        is_convenient = blocks >= GROWTH * self._blocks > 0 and now > last_change + IDLE_SECONDS
        is_overdue = blocks >= GROWTH * self._warm_blocks and now > self._swept + SWEEP_SECONDS
        if is_sweep := is_convenient or is_overdue:
            gc.unfreeze()
        gc.collect()
        gc.freeze()
        self._longest = max(self._longest, self._clock.monotonic() - now)
        self._metrics.gc_pause.set(self._longest)
        if is_sweep:
            self._blocks, self._swept = sys.getallocatedblocks(), now
            self._metrics.gc_sweeps.inc()
