"""Where games are played: in this process, in processes on this machine, or on a cluster."""

import math
import os
import sys
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from spieltisch.engine.errors import brief
from spieltisch.lab.runner.batch import Rooms
from spieltisch.lab.runner.game_loop import Referee
from spieltisch.lab.runner.move_log import Journal
from spieltisch.lab.runner.outcome import Batch, Outcome
from spieltisch.lab.runner.plan import Plan

MAX_JOBS = 1024
_LARGEST_BATCH = 100
_BATCHES_AHEAD = 4


class Venue(ABC):
    @abstractmethod
    def outcomes(self, plan: Plan) -> Iterator[Outcome]:
        """Each game's outcome, in order. Raises the first `BotFault` in that order."""

    @abstractmethod
    def close(self) -> None: ...


class ThisProcess(Venue):
    """Lets a debugger into a bot, but cannot stop one that hangs."""

    def __init__(self) -> None:
        self._journal = Journal()

    def outcomes(self, plan: Plan) -> Iterator[Outcome]:
        return (Referee(plan, number, self._journal).play() for number in range(plan.games))

    def close(self) -> None:
        self._journal.close()


class Parallel(Venue):
    """Hands out games in batches, only a few ahead, so that memory does not grow with a run."""

    batch_seconds = 0.25

    @abstractmethod
    def slots(self) -> int:
        """How many batches can be played at once."""

    @abstractmethod
    def submit(self, plan: Plan, numbers: range) -> Future[Batch]: ...

    def outcomes(self, plan: Plan) -> Iterator[Outcome]:
        pending: deque[Future[Batch]] = deque()
        given = finished = 0
        started = time.monotonic()
        try:
            while finished < plan.games:
                slots = self.slots()
                pace = finished / slots / max(time.monotonic() - started, self.batch_seconds)
                while given < plan.games and len(pending) < _BATCHES_AHEAD * slots:
                    fair_share = (plan.games - given) / slots
                    size = math.ceil(min(pace * self.batch_seconds, fair_share, _LARGEST_BATCH))
                    numbers = range(given, given + max(size, 1))
                    pending.append(self.submit(plan, numbers))
                    given = numbers.stop
                # Windows delivers Ctrl-C only between waits.
                if wait([pending[0]], timeout=0.2).done:
                    batch = pending.popleft().result()
                    finished += len(batch.outcomes)
                    yield from batch.outcomes
                    if batch.fault is not None:
                        raise batch.fault
        except KeyboardInterrupt:
            for future in pending:
                if future.done() and future.exception() is None:
                    yield from future.result().outcomes
            raise


class ThisMachine(Parallel):
    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._rooms = Rooms(Path.cwd(), sys.path)
        self._threads = ThreadPoolExecutor(jobs)

    def slots(self) -> int:
        return self._jobs

    def submit(self, plan: Plan, numbers: range) -> Future[Batch]:
        return self._threads.submit(self._rooms.play, plan, numbers)

    def close(self) -> None:
        self._rooms.close()
        self._threads.shutdown(cancel_futures=True)


def local_venue(jobs: int | None) -> Venue:
    """`None` is one job for each core, and 0 is this process."""
    if jobs is None:
        affinity = getattr(os, "sched_getaffinity", None)
        jobs = len(affinity(0)) if affinity else os.cpu_count() or 1
    if not isinstance(jobs, int) or not 0 <= jobs <= MAX_JOBS:
        raise ValueError(f"The number of jobs is from 0 to {MAX_JOBS}, not {brief(jobs)}.")
    return ThisMachine(jobs) if jobs else ThisProcess()
