"""The worker processes. A bot stays with one, so that it can remember things between moves."""

import asyncio
import json
import os
import pickle
import sys
import time
from collections import OrderedDict, deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from spieltisch.engine.game import Seen
from spieltisch.engine.history import Json

PATIENCE_SECONDS = 2.0
"""After so long on one question, those who queue for a worker go to another."""
MAX_WORKERS = 32
_MAX_HOMES = 20_000
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class Thought(NamedTuple):
    action: str
    phrase: str | None
    seconds: float


class BotFailed(Exception):
    """The bot raised an error, chose an illegal action or took too long."""


class WorkerDied(BotFailed):
    """That may be no fault of the bot."""


class _Worker:
    def __init__(self) -> None:
        self.process: asyncio.subprocess.Process | None = None
        self.is_busy = False
        self.is_stuck = False
        self.used_at = time.monotonic()
        self.queue: deque[asyncio.Future[bool]] = deque()

    @property
    def load(self) -> int:
        return self.is_busy + len(self.queue)

    async def take_turn(self) -> bool:
        """False if the caller should look for another worker."""
        if not self.is_busy:
            self.is_busy = True
            return True
        turn: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self.queue.append(turn)
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled() and turn.result():
                self.end_turn()
            raise

    def end_turn(self) -> None:
        self.is_stuck, self.used_at = False, time.monotonic()
        while self.queue:
            if not (turn := self.queue.popleft()).done():
                turn.set_result(True)
                return
        self.is_busy = False

    async def ask(self, question: bytes, seconds: float) -> Json:
        try:
            if self.process is None or self.process.returncode is not None:
                await self._start()
            return await self._ask(question, seconds)
        except TimeoutError:
            await self.stop()
            raise BotFailed(f"It thought for more than {seconds:g} seconds.") from None
        except (ConnectionError, RuntimeError, ValueError):
            await self.stop()
            raise WorkerDied("Its process ended.") from None
        except asyncio.CancelledError:
            await self.stop()  # Or whoever asks next would get this seat's answer.
            raise

    async def stop(self) -> None:
        process, self.process = self.process, None
        if process is not None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def _start(self) -> None:
        self.process = await asyncio.create_subprocess_exec(
            # -P: a stray numpy.py in the current folder must not be imported.
            *[sys.executable, "-P", "-m", f"{__package__}.worker"],
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=_ONE_THREAD | dict(os.environ),
        )
        assert self.process.stdout is not None
        await self.process.stdout.readline()

    async def _ask(self, question: bytes, seconds: float) -> Json:
        assert self.process is not None
        assert self.process.stdin is not None
        assert self.process.stdout is not None
        started = time.monotonic()
        patience = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._send_away)
        try:
            self.process.stdin.write(question)
            async with asyncio.timeout(seconds):
                answer = json.loads(await self.process.stdout.readline())
        finally:
            patience.cancel()
        if "failure" in answer:
            raise BotFailed(answer["failure"])
        return {**answer, "seconds": time.monotonic() - started}

    def _send_away(self) -> None:
        self.is_stuck = True
        while self.queue:
            if not (turn := self.queue.popleft()).done():
                turn.set_result(False)


class Pool:
    def __init__(self, size: int | None, seconds: float) -> None:
        self._size = size or min(max(os.cpu_count() or 1, 2), 8)
        self._seconds = seconds
        self._workers: list[_Worker] = []
        self._homes: OrderedDict[object, _Worker] = OrderedDict()

    async def ask(self, chair: object, bot: str, seed: int, seen: Seen) -> Thought:
        """Raises `BotFailed`, or `OSError` if no process can be started."""
        return Thought(**await self._put(chair, None, (chair, bot, seed, seen)))

    async def run(self, chair: object, work: Callable[..., object], *arguments: object) -> Any:
        """Call a module's function that returns JSON data. It raises as `ask` does."""
        return (await self._put(chair, work, arguments))["result"]

    async def retire_spare(self, idle_seconds: float) -> None:
        """End one of the extra workers that were started while others were stuck."""
        if len(self._workers) > self._size:
            worker = min(self._workers, key=lambda worker: (worker.load, worker.used_at))
            if not worker.load and worker.used_at <= time.monotonic() - idle_seconds:
                self._workers.remove(worker)
                await worker.stop()

    async def close(self) -> None:
        for worker in self._workers:
            await worker.stop()

    async def _put(self, chair: object, work: object, arguments: tuple[object, ...]) -> Json:
        while not await (worker := self._home(chair)).take_turn():
            pass
        try:
            return await worker.ask(pickle.dumps((work, arguments)), self._seconds)
        finally:
            worker.end_turn()

    def _home(self, chair: object) -> _Worker:
        worker = self._homes.pop(chair, None)
        if worker is None or worker.is_stuck or worker not in self._workers:
            worker = self._least_busy()
        self._homes[chair] = worker
        if len(self._homes) > _MAX_HOMES:
            self._homes.popitem(last=False)
        return worker

    def _least_busy(self) -> _Worker:
        moving = [worker for worker in self._workers if not worker.is_stuck]
        has_room = len(moving) < self._size and len(self._workers) < max(MAX_WORKERS, self._size)
        if has_room and all(worker.load for worker in moving):
            self._workers.append(_Worker())
            return self._workers[-1]
        return min(moving or self._workers, key=lambda worker: worker.load)
