"""What the commands that play many games share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from rich import progress
from rich.console import Console

INTERRUPTED = 130

Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Jobs = Annotated[
    int | None,
    typer.Option(
        metavar="N", help="Processes that play. Default: one a core. 0 plays in this one."
    ),
]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
]


@contextmanager
def progress_bar(games: int) -> Iterator[Callable[[], None]]:
    """Gives a function that counts one game. The bar shows only on a terminal."""
    console = Console(stderr=True)
    with progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        "games,",
        progress.TimeRemainingColumn(),
        "left",
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("", total=games)
        yield lambda: bar.advance(task)
