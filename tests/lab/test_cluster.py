"""A real Dask scheduler and two worker processes, on loopback."""

import json
import pickle
import socket
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import distributed
import pytest

from spieltisch.lab import BotFault, run_arena
from spieltisch.lab.runner import cluster
from spieltisch.lab.runner.batch import play_batch
from spieltisch.lab.runner.plan import Plan
from tests.cli.helpers import check_refused, spieltisch
from tests.lab.helpers import OWN, run, untimed

LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
BOT = """
from cluster_parts.picks import last

class Bot:
    def __init__(self, seed): pass
    def choose(self, seen): return last(seen.legal_actions())
"""


@pytest.fixture
def own_bot():
    Path("cluster_bot.py").write_text(BOT)
    Path("cluster_parts").mkdir()
    Path("cluster_parts/picks.py").write_text("def last(actions): return actions[-1]")
    yield "cluster_bot:Bot"
    for module in ("cluster_bot", "cluster_parts", "cluster_parts.picks"):
        sys.modules.pop(module, None)


def test_a_cluster_plays_the_same_games_and_is_left_clean(capfd, own_bot):
    bots = [own_bot, "random", "random"]
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK) as dask:
        address = dask.scheduler_address
        command = ("arena", "notre-dame", "--bots", ",".join(bots), "--games", 12, "--json")
        result = json.loads(run(capfd, *command, "--cluster", address).stdout)
        with pytest.raises(BotFault, match="Loops, in seat 0 of game 1, outlasted") as caught:
            run_arena("notre-dame", [f"{OWN}Loops", "random"], 1, cluster=address, move_timeout=1)
        with distributed.Client(address) as client:
            children = client.run(lambda: __import__("psutil").Process().children() == [])
    assert untimed(result) == untimed(run_arena("notre-dame", bots, 12))
    assert sum(seat == 0 for seat, _ in caught.value.record["moves"]) == 4
    assert list(children.values()) == [True, True]


@pytest.mark.parametrize("there", [None, "raise RuntimeError('an old copy')"])
def test_a_worker_without_the_bots_files_gets_them(own_bot, there):
    plugin = pickle.loads(pickle.dumps(cluster.PoolPlugin([own_bot])))
    assert set(plugin.sources) == {"cluster_bot.py", "cluster_parts/picks.py"}
    for path in map(Path, plugin.sources):
        path.write_text(there) if there else path.unlink()
    plugin.setup(worker=SimpleNamespace(state=SimpleNamespace(nthreads=1)))
    try:
        plan = Plan("notre-dame", (own_bot, "random"), 2)
        batch = plugin.pool.submit(partial(play_batch, plan, range(2))).result()
    finally:
        plugin.teardown(worker=None)
    assert [outcome.number for outcome in batch] == [0, 1]


def test_a_cluster_that_cannot_play_gets_one_line(capfd, monkeypatch):
    command = ("arena", "notre-dame", "--bots", "random,random", "--cluster")
    for malformed in ("", "127.0.0.1", "post://x"):
        check_refused(run(capfd, *command, malformed), "Cannot reach a Dask scheduler")
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        check_refused(run(capfd, *command, address), "Cannot reach a Dask scheduler")
        check_refused(spieltisch(*command, address.replace("tcp", "tls")), "TLS")
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 2)
    with distributed.LocalCluster(n_workers=0, **LOOPBACK) as dask:
        check_refused(run(capfd, *command, dask.scheduler_address), "has no workers")
