import gc
import sys
import weakref

from spieltisch.server.clock import Clock
from spieltisch.server.hosting.gc_schedule import GROWTH, GcSchedule
from spieltisch.server.metrics import Metrics


class Loop:
    def __init__(self):
        self.me = self


def test_old_garbage_goes_once_memory_has_grown():
    gc.collect()
    gc.disable()
    try:
        collector, garbage = GcSchedule(Clock(), Metrics()), weakref.ref(Loop())
        collector.collect_if_grown()
        assert garbage() is not None
        ballast = [object() for _ in range(int(GROWTH * sys.getallocatedblocks()))]
        collector.collect_if_grown()
        del ballast
        assert garbage() is None
    finally:
        gc.enable()


def test_python_keeps_its_schedule_where_memory_is_not_counted(monkeypatch):
    calls = []
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 0)
    for name in ("freeze", "set_threshold", "collect"):
        monkeypatch.setattr(gc, name, lambda *_, name=name: calls.append(name))
    collector = GcSchedule(Clock(), Metrics())
    collector.install()
    collector.collect_if_grown()
    assert calls == ["freeze"]
