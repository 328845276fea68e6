"""Compiled code does not look for signals by itself."""

import signal
import subprocess
import sys

import pytest

# The alarm stands in for Ctrl-C, and comes when the loop is surely running.
SCRIPT = """
import signal, spieltisch
game = spieltisch.new_game("notre-dame", seed=1)
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.3)
"""


@pytest.mark.parametrize(
    "hours_of_work",
    [
        "spieltisch.random_playouts(game, 10**9)",
        "spieltisch.make_bot('ismcts:1000000000').choose(game.seen_by(0))",
    ],
)
def test_ctrl_c_stops_a_long_loop(hours_of_work):
    command = [sys.executable, "-c", SCRIPT + hours_of_work]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert done.returncode == -signal.SIGINT
    assert "KeyboardInterrupt" in done.stderr
