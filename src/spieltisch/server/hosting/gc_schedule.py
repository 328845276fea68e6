"""When to look for garbage. All tables wait while the collector runs."""

import gc
import sys

from spieltisch.server.clock import Clock
from spieltisch.server.metrics import Metrics

GROWTH = 1.5
_NEVER = 1 << 30


class GcSchedule:
    """Python's own schedule would search all games again and again, and find next to nothing.

    Only closed connections leave old garbage. So old objects are searched once memory has grown.
    """

    def __init__(self, clock: Clock, metrics: Metrics) -> None:
        self._clock, self._metrics, self._longest = clock, metrics, 0.0
        self._blocks = sys.getallocatedblocks()

    def install(self) -> None:
        gc.freeze()
        # Another allocator, as with PYTHONMALLOC=malloc, counts no blocks.
        if self._blocks:
            gc.set_threshold(1_000, _NEVER)

    def collect_if_grown(self) -> None:
        if sys.getallocatedblocks() > GROWTH * self._blocks:
            started = self._clock.monotonic()
            gc.collect()
            self._longest = max(self._longest, self._clock.monotonic() - started)
            self._metrics.gc_pause.set(self._longest)
            self._metrics.gc_sweeps.inc()
            self._blocks = sys.getallocatedblocks()
