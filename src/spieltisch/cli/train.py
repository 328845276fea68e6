"""`spieltisch train`: rebuild the strong bot's weights by self-play."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich import progress
from rich.console import Console

from spieltisch.cli.arguments import GameName, chosen_language, note_if_interpreted
from spieltisch.cli.batches import INTERRUPTED, Seed
from spieltisch.games import find_game

if TYPE_CHECKING:
    from spieltisch.bots.training.run import Run

_LINES = 50


def train(
    game: GameName,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="For weights and checkpoint. Default: training/GAME."),
    ] = None,
    steps: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Default: as many as made the shipped weights."),
    ] = None,
    seed: Seed = 0,
    jobs: Annotated[int, typer.Option(min=1, max=2, help="Processes that play.")] = 2,
    install: Annotated[
        bool, typer.Option("--install", help="At the end, replace the weights that strong uses.")
    ] = False,
) -> None:
    # Imported here so that the other commands start sooner.
    from spieltisch.bots.net import packed, shipped_weights, write_arrays
    from spieltisch.bots.training.run import Run

    course = find_game(game).bots().course
    note_if_interpreted(chosen_language())
    run = Run(course, out or Path("training", game), steps or course.steps, seed)
    if run.done:
        print(f"Resuming after step {run.done} of {run.steps}.", file=sys.stderr)
    try:
        _follow(run, jobs)
    except KeyboardInterrupt:
        print(f"Stopped after step {run.done}. The same command resumes.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    if install:
        write_arrays(shipped_weights(game), packed(run.nets))
        print(f"The bot strong now plays with these weights: {shipped_weights(game)}")
    else:
        print(f"Play these weights as the bot strong:{run.weights}, or repeat with --install.")


def _follow(run: "Run", jobs: int) -> None:
    """A bar on a terminal, and now and then a line that a log can keep."""
    console = Console(stderr=True, highlight=False)
    with progress.Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Training", total=run.steps, completed=run.done)
        for figures in run.train(jobs):
            bar.advance(task)
            if (run.steps - run.done) % max(run.steps // _LINES, 1) == 0:
                shown = ", ".join(f"{name} {value:.4g}" for name, value in figures.items())
                console.print(f"Step {run.done} of {run.steps}: {shown}", soft_wrap=True)
