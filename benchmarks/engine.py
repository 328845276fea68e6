"""The engine's speed beside OpenSpiel's C++ hearts. docs/speed.md explains the method."""

import argparse
import json
import os
import platform
import random
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterable
from importlib.metadata import version
from itertools import count
from pathlib import Path
from statistics import mean, median

import pyspiel
from open_spiel.python.observation import INFO_STATE_OBS_TYPE, make_observation

import spieltisch

PLAYERS = 4
GAMES = 20  # In one batch, and the number of positions that are copied and sampled.
REPEATS = 100
PEER = "hearts"
SOURCE = Path(__file__).resolve().parent.parent / "src"

# Our work, the peer's work, and how many times as fast we aim to be.
AIMS = [
    ("Random playouts inside the engine", "playouts", "playouts", 4.0),
    ("A Python loop of legal actions, random choice, apply", "loop", "loop", 2.0),
    ("The same, with an observation tensor each step", "observing", "observing", 15.0),
    ("Copying a game in mid-play", "copies", "copies", 0.5),
]
HEAD_STARTS = [
    ("Playouts, with hearts dealt beforehand", "playouts", "dealt_playouts"),
    ("The Python loop, with hearts dealt beforehand", "loop", "dealt_loop"),
    ("With a tensor, which hearts writes into a reused buffer", "observing", "buffered"),
]

Rates = dict[str, dict[str, list[float]]]
"""For each game and kind of work, the rate in each round."""


class Ours:
    """Each kind of work does one batch and returns how many decisions or copies that was."""

    works = ("playouts", "loop", "observing", "copies", "samples")

    def __init__(self, name: str) -> None:
        self.name = name
        self.seeds = count()
        self.choice = random.Random(0).choice
        self.midgames = [self.midgame(seed) for seed in range(GAMES)]
        self.seen = [game.seen_by(game.to_act[0]) for game in self.midgames]

    def new(self, seed: int) -> spieltisch.Game:
        return spieltisch.new_game(self.name, players=PLAYERS, seed=seed)

    def playouts(self) -> int:
        seed = next(self.seeds)
        return spieltisch.random_playouts(self.new(seed), REPEATS, seed).decisions

    def loop(self) -> int:
        choice, decisions = self.choice, 0
        for _ in range(GAMES):
            game = self.new(next(self.seeds))
            while not game.is_over:
                seat = game.to_act[0]
                game.apply(seat, choice(game.legal_actions(seat)))
                decisions += 1
        return decisions

    def observing(self) -> int:
        choice, decisions = self.choice, 0
        for _ in range(GAMES):
            game = self.new(next(self.seeds))
            while not game.is_over:
                seat = game.to_act[0]
                game.observation(seat)
                game.apply(seat, choice(game.legal_actions(seat)))
                decisions += 1
        return decisions

    def copies(self) -> int:
        for game in self.midgames:
            for _ in range(REPEATS):
                game.copy()
        return GAMES * REPEATS

    def samples(self) -> int:
        for seen in self.seen:
            for seed in range(REPEATS):
                seen.sample(seed)
        return GAMES * REPEATS

    def played(self, seed: int, limit: int = sys.maxsize) -> tuple[spieltisch.Game, list[int]]:
        """A random game, and how many actions were legal at each of its decisions."""
        game, rng, widths = self.new(seed), random.Random(seed), []
        while not game.is_over and len(widths) < limit:
            legal = game.legal_actions(game.to_act[0])
            game.apply(game.to_act[0], rng.choice(legal))
            widths.append(len(legal))
        return game, widths

    def told(self, seed: int) -> spieltisch.Game:
        game = self.played(seed)[0]
        game.events(None)
        return game

    def widths(self, seed: int) -> list[int]:
        return self.played(seed)[1]

    def midgame(self, seed: int) -> spieltisch.Game:
        return self.played(seed, len(self.widths(seed)) // 2)[0]

    def tensor_size(self) -> int:
        return len(self.new(0).observation(0))


class Hearts:
    """The same work. All of hearts' chance nodes come first, and none counts as a decision."""

    name = PEER
    works = ("playouts", "loop", "observing", "copies", "dealt_playouts", "dealt_loop", "buffered")

    def __init__(self) -> None:
        self.game = pyspiel.load_game(PEER)
        self.seeds = count()
        self.choice = random.Random(0).choice
        self.bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(PLAYERS)]
        self.buffer = make_observation(self.game, INFO_STATE_OBS_TYPE)
        self.deals = [self.new() for _ in range(5 * GAMES)]
        self.draws = self.deals[0].move_number()
        self.midgames = [self.midgame() for _ in range(GAMES)]

    def new(self) -> pyspiel.State:
        # The deal is uniform, and legal_actions is cheaper than chance_outcomes.
        state, choice = self.game.new_initial_state(), self.choice
        while state.is_chance_node():
            state.apply_action(choice(state.legal_actions()))
        return state

    def playouts(self) -> int:
        return self._evaluate(self.game.new_initial_state() for _ in range(GAMES))

    def dealt_playouts(self) -> int:
        return self._evaluate(state.clone() for state in self.deals)

    def loop(self) -> int:
        return self._loop(self.new() for _ in range(GAMES))

    def dealt_loop(self) -> int:
        return self._loop(state.clone() for state in self.deals)

    def observing(self) -> int:
        # Hearts has no observation tensor but this one.
        state, choice = self.new(), self.choice
        while not state.is_terminal():
            state.information_state_tensor()
            state.apply_action(choice(state.legal_actions()))
        return state.move_number() - self.draws

    def buffered(self) -> int:
        state, choice = self.new(), self.choice
        while not state.is_terminal():
            self.buffer.set_from(state, state.current_player())
            state.apply_action(choice(state.legal_actions()))
        return state.move_number() - self.draws

    def copies(self) -> int:
        for state in self.midgames:
            for _ in range(REPEATS):
                state.clone()
        return GAMES * REPEATS

    def widths(self, seed: int) -> list[int]:
        state, widths = self.new(), []
        while not state.is_terminal():
            widths.append(len(state.legal_actions()))
            state.apply_action(self.choice(state.legal_actions()))
        return widths

    def midgame(self) -> pyspiel.State:
        state = self.new()
        for _ in range(len(self.widths(0)) // 2):
            state.apply_action(self.choice(state.legal_actions()))
        return state

    def tensor_size(self) -> int:
        return self.game.information_state_tensor_size()

    def _evaluate(self, states: Iterable[pyspiel.State]) -> int:
        decisions = 0
        for state in states:
            pyspiel.evaluate_bots(state, self.bots, next(self.seeds))
            decisions += state.move_number() - self.draws
        return decisions

    def _loop(self, states: Iterable[pyspiel.State]) -> int:
        choice, decisions = self.choice, 0
        for state in states:
            while not state.is_terminal():
                state.apply_action(choice(state.legal_actions()))
            decisions += state.move_number() - self.draws
        return decisions


def rate(batch: Callable[[], int], seconds: float) -> float:
    done, start = 0, time.thread_time()
    while True:
        done += batch()
        spent = time.thread_time() - start
        if spent >= seconds:
            return done / spent


def measure(sides: list[Ours | Hearts], rounds: int, seconds: float) -> Rates:
    """The games take turns at each kind of work, so that a busy moment slows them alike."""
    rates: Rates = {side.name: {work: [] for work in side.works} for side in sides}
    for _ in range(rounds):
        for work in dict.fromkeys(Ours.works + Hearts.works):
            for side in sides:
                if work in side.works:
                    rates[side.name][work].append(rate(getattr(side, work), seconds))
    return rates


def measure_interpreted(seconds: float) -> Rates:
    command = [sys.executable, __file__, "--json", "--rounds=3", f"--seconds={seconds}"]
    variables = os.environ | {"PYTHONPATH": str(SOURCE), "PYTHONDONTWRITEBYTECODE": "1"}
    result = json.loads(subprocess.check_output(command, env=variables))
    if result["compiled"]:
        sys.exit(f"{SOURCE} holds compiled modules, so the interpreted build cannot be measured.")
    return result["rates"]


def bytes_each(make: Callable[[int], object]) -> str:
    tracemalloc.start()
    kept = [make(number) for number in range(GAMES)]
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"{size / len(kept):,.0f}"


def per_second(rates: list[float]) -> str:
    value = median(rates)
    return (
        f"{value / 1e6:.2f} M" if value >= 1e6 else f"{value / 1e3:.{0 if value > 1e5 else 1}f} k"
    )


def against(ours: list[float], theirs: list[float], aim: float = 0) -> str:
    ratios = [own / other for own, other in zip(ours, theirs, strict=True)]
    verdict = " missed" if median(ratios) < aim else ""
    spread = f"{min(ratios):.2f}–{max(ratios):.2f}"
    return f"{per_second(ours)}, **{median(ratios):.2f}×{verdict}** ({spread})"


def print_table(head: list[str], rows: list[list[str]]) -> None:
    print()
    for row in [head, ["---"] * len(head), *rows]:
        print("| " + " | ".join(row) + " |")


def print_ratios(rates: Rates, names: list[str]) -> None:
    def row(label: str, work: str, peer_work: str, aim: float = 0) -> list[str]:
        theirs = rates[PEER][peer_work]
        return [label, per_second(theirs), *(against(rates[n][work], theirs, aim) for n in names)]

    rows = [[*row(*line), f"{line[3]:g}×"] for line in AIMS]
    print_table(["A second", PEER, *names, "Aim"], rows)
    print_table(["With a head start for hearts", PEER, *names], [row(*h) for h in HEAD_STARTS])


def facts(side: Ours | Hearts, rates: dict[str, list[float]]) -> dict[str, str]:
    games = [side.widths(seed) for seed in range(10 * GAMES)]
    length = mean(map(len, games))
    found = {
        "Games a second, in playouts": per_second([each / length for each in rates["playouts"]]),
        "Games a second, in the Python loop": per_second([each / length for each in rates["loop"]]),
        "Decisions in a random game": f"{length:.0f}",
        "Decisions with one legal action": f"{mean(w == 1 for game in games for w in game):.1%}",
        "Values in the tensor": f"{side.tensor_size():,}",
    }
    if isinstance(side, Ours):
        found |= {
            "`sample` a second": per_second(rates["samples"]),
            "Bytes of a copy in mid-play": bytes_each(lambda n: side.midgames[n].copy()),
            "Bytes of a finished game": bytes_each(lambda n: side.played(n)[0]),
            "The same, once its events were asked for": bytes_each(side.told),
        }
    return found


def print_facts(sides: list[Ours | Hearts], rates: Rates) -> None:
    columns = [facts(side, rates[side.name]) for side in sides]
    rows = [[label, *(column.get(label, "") for column in columns)] for label in columns[-1]]
    print_table(["", *(side.name for side in sides)], rows)


def print_interpreted(rates: Rates) -> None:
    labels = {work: label for label, work, _, _ in AIMS} | {"samples": "`sample`"}
    rows = [[labels[w], *(per_second(game[w]) for game in rates.values())] for w in labels]
    print_table(["Interpreted, a second", *rates], rows)


def hardware() -> str:
    listing = Path("/proc/cpuinfo")
    lines = listing.read_text().splitlines() if listing.exists() else []
    models = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    processor = models[0] if models else platform.processor()
    return f"{processor} ({platform.machine()}), {platform.system()}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=11, help="how often each work is timed")
    parser.add_argument("--seconds", type=float, default=0.15, help="CPU time of one timing")
    parser.add_argument("--json", action="store_true", help="print only this build's own rates")
    args = parser.parse_args()
    if args.rounds < 1 or args.seconds <= 0:
        parser.error("--rounds and --seconds must be above 0")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    names = list(spieltisch.game_names())
    sides: list[Ours | Hearts] = [Ours(name) for name in names]
    if args.json:
        rates = measure(sides, args.rounds, args.seconds)
        print(json.dumps({"compiled": spieltisch.COMPILED, "rates": rates}))
        return
    build = "compiled" if spieltisch.COMPILED else "INTERPRETED"
    print(
        f"One core of {hardware()}, Python {platform.python_version()}, "
        f"OpenSpiel {version('open_spiel')}, {build}."
        f"\n{PLAYERS} players. Medians of {args.rounds} rounds, with the range of the ratio."
    )
    sides.insert(0, Hearts())
    rates = measure(sides, args.rounds, args.seconds)
    print_ratios(rates, names)
    print_facts(sides, rates)
    print_interpreted(measure_interpreted(args.seconds))


if __name__ == "__main__":
    main()
