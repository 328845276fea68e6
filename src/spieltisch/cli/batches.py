"""What the commands that play many games share."""

import sys
from collections.abc import Sequence
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import Annotated, Protocol

import typer
from rich import progress
from rich.console import Console

from spieltisch.engine.errors import N_
from spieltisch.i18n.language import Language
from spieltisch.lab.runner.outcome import BotFault, Outcome
from spieltisch.lab.runner.plan import Plan
from spieltisch.lab.runner.record_writer import RecordWriter
from spieltisch.lab.runner.runners import open_runner

INTERRUPTED = 130

Seed = Annotated[int, typer.Option(help=N_("The same seed gives the same result."))]
Jobs = Annotated[
    int | None,
    typer.Option(
        metavar="N", help=N_("Processes that play. Default: one a core. 0 plays in this one.")
    ),
]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help=N_("Play on this Dask scheduler's workers."))
]


class Tally(Protocol):
    plan: Plan

    def add(self, outcome: Outcome) -> None: ...


def play(
    tallies: Sequence[Tally],
    jobs: int | None,
    cluster: str | None,
    records: Path | None,
    language: Language,
) -> None:
    """Plays each tally's plan into it. A progress bar shows only on a terminal."""
    writer, console = RecordWriter(tallies[0].plan, records), Console(stderr=True)
    bar = progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        language.pgettext("progress", "games,"),
        progress.TimeRemainingColumn(),
        language.pgettext("progress", "left"),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )
    try:
        # What a bot prints must not spoil the result.
        with (
            redirect_stdout(sys.stderr),
            closing(open_runner(tallies[0].plan, jobs, cluster)) as runner,
            bar,
        ):
            task = bar.add_task("", total=sum(tally.plan.games for tally in tallies))
            for tally in tallies:
                for outcome in runner.outcomes(tally.plan):
                    writer.save(outcome)
                    tally.add(outcome)
                    bar.advance(task)
    except BotFault as fault:
        raise writer.save_fault(fault) from None
