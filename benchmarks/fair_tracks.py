"""Measures the sides' chances in Not Alone among `strong` bots, and the track that evens them out.

It rewrites the file that the start page and the ratings read. docs/balance.md explains the method.
"""

import argparse
from itertools import product
from pathlib import Path

import spieltisch
from spieltisch.lab import run_arena
from spieltisch.lab.intervals import wilson

FILE = Path(__file__).parent.parent / "src/spieltisch/games/not_alone/rules/win_rates.toml"
ONE_STEP = {"rescue_steps": 0.08, "assimilation_steps": -0.1}
"""About what the Creature gains from a longer track. It only guides the walk."""
LARGE_TABLE = 6
"""From here on the Assimilation track is changed, since a longer Rescue helps too little."""
HEAD = """\
# Written by benchmarks/fair_tracks.py, from {games:,} games of `strong` for each length tried,
# and four times as many at two players.
# `wins` is the Creature's share on the printed track, `expert_wins` in the expert game there,
# and `even_wins` with the house rule `rule` at `even` steps.
tables = [
"""


def creature_wins(players: int, games: int, **options: object) -> float:
    bots = ["strong"] * players
    result = run_arena("not-alone", bots, games, seed=players, jobs=None, rotate=False, **options)
    return result["bots"][0]["win_rate"]


def measured(players: int, board: str, games: int) -> str:
    """Walks from the printed length towards an even game, until it finds one or turns round."""
    rule = "rescue_steps" if players < LARGE_TABLE else "assimilation_steps"
    usual = spieltisch.new_game("not-alone", players).view(None)[rule]
    wins, steps = {}, usual
    while steps not in wins:
        wins[steps] = creature_wins(players, games, board=board, **{rule: steps})
        low, high = wilson(wins[steps] * games, games)
        if not low <= 0.5 <= high:
            needed = (0.5 - wins[steps]) / ONE_STEP[rule]
            steps += round(needed) or (1 if needed > 0 else -1)
    even = min(wins, key=lambda steps: abs(wins[steps] - 0.5))
    expert = creature_wins(players, games, board=board, expert=True)
    return (
        f'  {{ players = {players}, board = "{board}", wins = {wins[usual]:.3f}, '
        f'expert_wins = {expert:.3f}, rule = "{rule}", even = {even}, '
        f"even_wins = {wins[even]:.3f} }},\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--games", type=int, default=1000, help="for each length; two players get 4 times"
    )
    parser.add_argument("--out", type=Path, default=FILE)
    args = parser.parse_args()
    text = HEAD.format(games=args.games)
    for players, board in product(range(2, 8), "ab"):
        line = measured(players, board, args.games * (4 if players == 2 else 1))
        print(line, end="", flush=True)
        text += line
    args.out.write_text(text + "]\n", "utf-8")


if __name__ == "__main__":
    main()
