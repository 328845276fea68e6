"""What runs in a worker's process: it reads pickled calls and writes pickled replies."""

import ctypes
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Generator, Iterator
from typing import IO, Any, Literal

from spieltisch.workers.worker import read_messages, send

Reply = tuple[Literal["yield", "return", "raise"], Any]
_PR_SET_PDEATHSIG = 1


def main() -> None:
    if sys.platform == "linux":
        # The end of the pipe is not enough: a bot stuck in compiled code lets no thread run.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    # Private copies of the pipes, so that what a bot prints goes to standard error.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_read_calls, args=(incoming, calls), daemon=True).start()
    send(outgoing, "ready")
    while True:
        for reply in _replies(calls.get()):
            sys.stdout.flush()
            send(outgoing, reply)


def _read_calls(incoming: IO[bytes], calls: queue.SimpleQueue[bytes]) -> None:
    read_messages(incoming, calls)
    os._exit(0)  # The parent has gone, and a bot may still be thinking.


def _replies(call: bytes) -> Iterator[Reply]:
    try:
        function, arguments = pickle.loads(call)
        result = function(*arguments)
        if isinstance(result, Generator):
            yield from (("yield", value) for value in result)
            result = None
        yield "return", result
    except Exception as error:
        # The message could quote a bot's cards.
        frames = traceback.format_tb(error.__traceback__, limit=-20)
        yield "raise", "".join(frames) + type(error).__name__


if __name__ == "__main__":
    main()
