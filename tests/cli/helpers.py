import os
import subprocess
import sys


def spieltisch(*arguments, typed="", cwd=None, **environment):
    return subprocess.run(
        [sys.executable, "-m", "spieltisch", *map(str, arguments)],
        input=typed,
        cwd=cwd,
        env=os.environ | {"LANGUAGE": "en", "PYTHONUTF8": "1"} | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        check=False,
    )


def check_refused(done, cause):
    assert done.returncode == 2
    assert len(done.stderr.splitlines()) == 1
    assert cause in done.stderr
