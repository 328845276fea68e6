"""Processes that play games and can be ended at any moment.

Only ending its process stops a bot in an endless loop, on every system and in native code too.
These are plain subprocesses, since `multiprocessing` would import the caller's script again
and cannot start from a Dask worker.
"""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import IO, cast

from spieltisch.lab.runner.move_log import NOBODY, SIZE, Journal
from spieltisch.lab.runner.outcome import Batch, BotFault, Outcome, blame, too_slow
from spieltisch.lab.runner.plan import Plan

LOADING_SECONDS = 60.0
"""What a bot gets on top of the move timeout to import its libraries and build itself."""
_GLANCE_SECONDS = 0.05


class Room:
    def __init__(self, folder: Path, imports: Sequence[str]) -> None:
        with tempfile.NamedTemporaryFile(prefix="spieltisch-", delete=False) as file:
            file.write(bytes(SIZE))
        self._path = Path(file.name)
        self._journal = Journal(self._path)
        self._journal.begin(0)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "spieltisch.lab.runner.worker", file.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            env=_environment(imports),
            # Ctrl-C is for the arena, which then ends its rooms. One line each: POSIX, Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._orders = cast(IO[bytes], self._process.stdin)
        self._answers: queue.SimpleQueue[Outcome | BotFault] = queue.SimpleQueue()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def play(self, plan: Plan, numbers: range) -> Batch:
        with contextlib.suppress(OSError):  # A process that has died is found out below.
            pickle.dump((plan, numbers), self._orders)
            self._orders.flush()
        outcomes: list[Outcome] = []
        for _ in numbers:
            answer = self._next_answer(plan)
            if isinstance(answer, BotFault):
                return Batch(outcomes, answer)
            outcomes.append(answer)
        return Batch(outcomes)

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.kill()
        with contextlib.suppress(OSError):
            self._orders.close()
        self._journal.close()
        with contextlib.suppress(OSError):
            self._path.unlink()

    def _listen(self) -> None:
        with (
            cast(IO[bytes], self._process.stdout) as pipe,
            contextlib.suppress(EOFError, pickle.UnpicklingError),
        ):
            while True:
                self._answers.put(pickle.load(pipe))

    def _next_answer(self, plan: Plan) -> Outcome | BotFault:
        moment, since = self._journal.moment(), time.monotonic()
        while self._process.poll() is None:
            with contextlib.suppress(queue.Empty):
                return self._answers.get(timeout=_GLANCE_SECONDS)
            if (now := self._journal.moment()) != moment:
                moment, since = now, time.monotonic()
            _, seat, loading, _ = moment
            allowed = plan.move_timeout + (LOADING_SECONDS if loading else 0)
            if seat != NOBODY and time.monotonic() - since > allowed:
                self.kill()
                deed = f"did not load in {allowed:g} s." if loading else too_slow(plan)
                return self._inquest(plan, moment, deed)
        self._listener.join(1)
        with contextlib.suppress(queue.Empty):
            return self._answers.get_nowait()
        deed = f"crashed its process (exit status {self._process.returncode})."
        return self._inquest(plan, self._journal.moment(), deed)

    def _inquest(self, plan: Plan, moment: tuple[int, int, bool, int], deed: str) -> BotFault:
        number, seat, _, made = moment
        game = plan.deal(number)
        if self._journal.moment()[0] == number:  # The bot may have woken just before the kill.
            for mover, action in self._journal.moves()[:made]:
                game.apply(mover, action)
        if seat != NOBODY:
            return blame(plan, number, game, seat, deed)
        status = self._process.returncode
        message = f"A process of the arena ended while no bot was to move (exit status {status})."
        return BotFault(message, record=plan.record(number, game) if made else None)


class Rooms:
    """As many rooms as threads ask for at once. They work in `folder`, with this import path."""

    def __init__(self, folder: Path, imports: Sequence[str]) -> None:
        self._folder = folder
        self._imports = imports
        self._lock = threading.Lock()
        self._idle: list[Room] = []
        self._busy: set[Room] = set()
        self._closed = False

    def play(self, plan: Plan, numbers: range) -> Batch:
        with self._lock:
            if self._closed:
                return Batch([], BotFault("The arena was closed."))
            room = self._idle.pop() if self._idle else Room(self._folder, self._imports)
            self._busy.add(room)
        sound = False
        try:
            batch = room.play(plan, numbers)
            sound = batch.fault is None
            return batch
        finally:
            with self._lock:
                self._busy.remove(room)
                if sound and not self._closed:
                    self._idle.append(room)
                else:
                    room.close()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for room in self._busy:
                room.kill()
            while self._idle:
                self._idle.pop().close()


def _environment(imports: Sequence[str]) -> dict[str, str]:
    # A room is one core's work, and the order of a bot's sets must not differ between rooms.
    defaults = {"OMP_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}
    path = os.pathsep.join(str(Path(entry).absolute()) for entry in imports)
    return defaults | dict(os.environ) | {"PYTHONPATH": path}
