"""`spieltisch arena`"""

import json
import math
import sys
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from spieltisch.cli import arguments, batches
from spieltisch.engine.history import Json
from spieltisch.lab.arena.run import open_venue
from spieltisch.lab.arena.standings import Standings
from spieltisch.lab.runner.outcome import BotFault
from spieltisch.lab.runner.plan import Plan
from spieltisch.lab.runner.record_writer import Archive


def arena(
    game: arguments.GameName,
    bots: Annotated[
        str, typer.Option(metavar="A,B,C", help="For each seat, a bot's name or module:Class.")
    ],
    games: Annotated[int, typer.Option(metavar="N", help="How many games in all.")] = 1000,
    seed: batches.Seed = 0,
    jobs: batches.Jobs = None,
    cluster: batches.Cluster = None,
    rotate: Annotated[bool, typer.Option(help="Move the bots on by a seat each game.")] = True,
    move_timeout: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Stop at a move that takes longer.")
    ] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each game's record there.")
    ] = None,
    option: arguments.Options = None,
    components: arguments.Components = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    plan = Plan(
        game,
        tuple(arguments.split_names(bots)),
        games,
        seed,
        arguments.game_options(game, option, components),
        rotate,
        math.inf if move_timeout is None else move_timeout,
        with_records=records is not None,
    )
    standings, archive = Standings(plan), Archive(plan, records)
    show = _print_json if as_json else _print_tables
    try:
        with (
            redirect_stdout(sys.stderr),  # What a bot prints must not spoil the result.
            closing(open_venue(plan, jobs, cluster)) as venue,
            batches.progress_bar(games) as count_game,
        ):
            for outcome in venue.outcomes(plan):
                archive.save(outcome)
                standings.add(outcome)
                count_game()
    except KeyboardInterrupt:
        print(f"Stopped after {standings.games} of {games} games.", file=sys.stderr)
        show(standings)
        raise typer.Exit(batches.INTERRUPTED) from None
    except (ValueError, OSError) as error:
        if standings.games:
            show(standings)
        if isinstance(error, BotFault):
            raise ValueError(archive.explain(error)) from None
        raise
    if not as_json:
        arguments.note_if_interpreted(arguments.chosen_language("en"))
    show(standings)


def _print_json(standings: Standings) -> None:
    print(json.dumps(standings.as_json()))


def _print_tables(standings: Standings) -> None:
    if not standings.games:
        return
    plan, result = standings.plan, standings.as_json()
    console = Console(markup=False, highlight=False, emoji=False)
    played = standings.games if result["complete"] else f"{standings.games} of {plan.games}"
    seating = "rotated" if plan.rotate else "fixed"
    console.print(f"{plan.game}, seed {plan.seed}, seats {seating}. Games: {played}.", style="bold")
    console.print("", _overall(plan, result), "", _by_seat(result), "")
    if len(result["by_name"]) < plan.players:
        console.print("A bot with several seats is shown once, with its wins per seat.")
    if standings.games % plan.rotation:
        console.print(f"The seats are not shared evenly: that takes a multiple of {plan.players}.")


def _overall(plan: Plan, result: Json) -> Table:
    table = _table("Bot", "Seats", "Wins", "95% interval", "Mean move", "Worst move")
    for bot, time in zip(result["by_name"], result["time_per_move"], strict=True):
        table.add_row(
            bot["name"],
            str(plan.bots.count(bot["name"])),
            *_wins(bot),
            _duration(time["mean_seconds"]),
            _duration(time["worst_seconds"]),
        )
    return table


def _by_seat(result: Json) -> Table:
    table = _table("Bot", "As", "Games", "Wins", "95% interval")
    for bot in result["by_name"]:
        for part in bot["by_side"] or bot["by_seat"]:
            if part["games"]:
                role = part.get("side") or f"Seat {part['seat']}"
                table.add_row(bot["name"], role, str(part["games"]), *_wins(part))
    return table


def _table(first: str, *others: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column(first, overflow="fold")
    for heading in others:
        table.add_column(heading, justify="right")
    return table


def _wins(rate: Json) -> tuple[str, str]:
    low, high = rate["ci95"]
    return f"{rate['win_rate']:.1%}", f"{low:.1%} to {high:.1%}"


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds:.1f} s" if seconds >= 0.999 else f"{seconds * 1000:.3g} ms"
