"""A batch's speed beside Pgx's sparrow mahjong. docs/speed.md explains the method."""

import argparse
import os
import time
from collections.abc import Callable
from importlib.metadata import version
from statistics import median

import numpy as np
import psutil

import spieltisch

SIZE = 1024
PEER = "sparrow_mahjong"
AIM = 10
dice = np.random.default_rng(0)

Step = Callable[[], float]
"""Moves each game on by a random action, and returns the CPU time without that choice."""


def chosen(masks: np.ndarray) -> np.ndarray:
    return (dice.random(masks.shape, np.float32) + masks).argmax(axis=1)


def ours(name: str) -> tuple[Step, int]:
    batch = spieltisch.new_batch(name, SIZE, players=4, seed=0)

    def step() -> float:
        actions, start = chosen(batch.masks), time.process_time()
        batch.step(actions)
        return time.process_time() - start

    return step, batch.observations.shape[1]


def peer(deals_anew: bool) -> tuple[Step, int]:
    """Its `auto_reset` deals for every game at every step, so it is also timed without."""
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env = pgx.make(PEER)
    deal = jax.jit(jax.vmap(env.init))
    move = jax.jit(jax.vmap(auto_reset(env.step, env.init) if deals_anew else env.step))

    def keys() -> jax.Array:
        return jax.random.split(jax.random.PRNGKey(dice.integers(1 << 30)), SIZE)

    state = deal(keys())

    def step() -> float:
        nonlocal state
        if not deals_anew and state.terminated.all():
            state = deal(keys())
        actions = jax.numpy.asarray(chosen(np.asarray(state.legal_action_mask)))
        arguments = jax.block_until_ready((state, actions, keys()))
        start = time.process_time()
        state = jax.block_until_ready(move(*arguments))
        return time.process_time() - start

    return step, state.observation[0].size


def rate(step: Step, steps: int) -> float:
    return SIZE * steps / sum(step() for _ in range(steps))


def growth(step: Step) -> str:
    """Of the process's memory, over each of three million steps."""
    sizes = [psutil.Process().memory_info().rss]
    for _ in range(3):
        rate(step, 1_000_000 // SIZE + 1)
        sizes.append(psutil.Process().memory_info().rss)
    return ", ".join(f"{change / 1e6:+.1f} MB" for change in np.diff(sizes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=11, help="how often each game is timed")
    args, _ = parser.parse_known_args()
    if hasattr(os, "sched_setaffinity"):  # Before JAX starts its threads.
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    own = {name: ours(name) for name in spieltisch.game_names()}
    peers = {PEER: peer(True), f"{PEER}, dealing left out": peer(False)}
    sides = peers | own
    for step, _ in sides.values():
        rate(step, 30)  # JAX compiles.
    for step, _ in own.values():
        rate(step, 1000)  # Until the games are at all stages.
    rates: dict[str, list[float]] = {name: [] for name in sides}
    for _ in range(args.rounds):
        for name, (step, _) in sides.items():
            rates[name].append(rate(step, 20 if name in peers else 200))
    build = "compiled" if spieltisch.COMPILED else "INTERPRETED"
    print(f"\n{SIZE:,} games, Pgx {version('pgx')}, JAX {version('jax')}, {build}. Aim: {AIM}×.\n")
    print("| | Values observed | Steps a second | Beside Pgx | Memory, for each million |")
    print("| --- | --- | --- | --- | --- |")
    for name, (step, size) in sides.items():
        cells = [name, str(size), f"{median(rates[name]) / 1e3:.0f} k", "", ""]
        if name in own:
            ratios = np.divide(rates[name], rates[PEER])
            verdict = " missed" if median(ratios) < AIM else ""
            spread = f"{ratios.min():.1f}–{ratios.max():.1f}"
            cells[3:] = f"**{median(ratios):.1f}×{verdict}** ({spread})", growth(step)
        print("| " + " | ".join(cells) + " |")


if __name__ == "__main__":
    main()
