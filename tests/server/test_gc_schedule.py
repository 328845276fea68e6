import gc
import sys
import weakref

import pytest

from spieltisch.server.hosting.gc_schedule import (
    IDLE_SECONDS,
    SWEEP_SECONDS,
    WARM_UP_SECONDS,
    GcSchedule,
)
from spieltisch.server.metrics import Metrics
from tests.server.clock import ManualClock


class Loop:
    def __init__(self):
        self.me = self


@pytest.fixture
def tick(monkeypatch):
    """Lets time pass, with a move at its end or none."""
    blocks, clock = [100], ManualClock(0)
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks[0])
    schedule = GcSchedule(clock, Metrics())

    def tick(seconds, is_busy=True, grown_to=100):
        blocks[0] = grown_to
        clock.advance(seconds)
        schedule.tick(clock.monotonic() if is_busy else 0)

    gc.disable()
    yield tick
    gc.unfreeze()
    gc.enable()


def test_young_garbage_goes_with_the_next_step(tick):
    garbage = weakref.ref(Loop())
    assert garbage() is not None
    tick(1)
    assert garbage() is None


@pytest.mark.parametrize(("seconds", "is_busy"), [(IDLE_SECONDS, False), (SWEEP_SECONDS, True)])
def test_old_garbage_waits_for_growth_and_for_a_lull_or_a_day(tick, seconds, is_busy):
    garbage = weakref.ref(old := Loop())
    tick(1)
    del old
    tick(WARM_UP_SECONDS, is_busy=False)
    tick(1, grown_to=200)
    assert garbage() is not None
    tick(seconds, is_busy, grown_to=200)
    assert garbage() is None


def test_caches_that_fill_after_the_start_never_hold_up_a_busy_server(tick):
    garbage = weakref.ref(old := Loop())
    tick(60, grown_to=200)
    del old
    tick(2 * SWEEP_SECONDS, grown_to=250)
    assert garbage() is not None
