from types import SimpleNamespace

import pytest

from spieltisch.cli import main

OWN = "tests.lab.bots:"


def run(capfd, *arguments):
    """The command, in this process."""
    with pytest.raises(SystemExit) as ended:
        main([str(argument) for argument in arguments])
    out, err = capfd.readouterr()
    return SimpleNamespace(returncode=ended.value.code or 0, stdout=out, stderr=err)


def untimed(result):
    return {key: value for key, value in result.items() if key != "time_per_move"}
