"""`spieltisch balance`"""

import shlex
import sys
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spieltisch.cli import arguments, batches
from spieltisch.cli.screen import Screen
from spieltisch.engine.errors import brief
from spieltisch.engine.history import Json
from spieltisch.lab.arena.run import open_venue
from spieltisch.lab.extras import require
from spieltisch.lab.runner.outcome import BotFault
from spieltisch.lab.runner.record_writer import Archive

if TYPE_CHECKING:
    from spieltisch.lab.balance.study import Study

STAND_INS = "stand-ins"


def balance(
    game: arguments.GameName,
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="The report. Its data goes beside it as CSV.")
    ] = Path("report.html"),
    bot: Annotated[str, typer.Option(help="The bot in every seat.")] = "easy",
    games: Annotated[
        int, typer.Option(metavar="N", help="For each number of players, board and variant.")
    ] = 500,
    players: Annotated[
        str | None, typer.Option(metavar="4,5", help="Only these numbers of players.")
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="A game option. Give it twice to compare."),
    ] = None,
    components: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE", help=f"Your box's values, or {STAND_INS}. Give it twice to compare."
        ),
    ] = None,
    seed: batches.Seed = 0,
    jobs: batches.Jobs = None,
    cluster: batches.Cluster = None,
) -> None:
    option, components = option or [], components or []
    variants = _variants(game, option, components)
    for module in ("matplotlib", "scipy"):
        require(module, "lab", "The balance report")
    from spieltisch.lab.balance.study import Study

    study = Study(game, bot, games, seed, variants, _player_counts(players))
    _check_writable(out)
    command = ["spieltisch", "balance", game, "--bot", bot, f"--games={games}", f"--seed={seed}"]
    command += [f"--players={players}"] if players else []
    command += [f"--option={each}" for each in option]
    # A report is passed around, so it names the files and not the folders that they were in.
    command += [f"--components={Path(each).name}" for each in components]
    try:
        _play(study, jobs, cluster)
    except KeyboardInterrupt:
        raise typer.Exit(batches.INTERRUPTED) from None
    finally:
        if any(variant.games for variant in study.variants):
            _report(study, out, shlex.join(command))


def _play(study: "Study", jobs: int | None, cluster: str | None) -> None:
    tables = study.tables
    try:
        with (
            redirect_stdout(sys.stderr),
            closing(open_venue(tables[0].plan, jobs, cluster)) as venue,
            batches.progress_bar(study.games_each * len(tables)) as count_game,
        ):
            for table in tables:
                for outcome in venue.outcomes(table.plan):
                    table.add(outcome.facts)
                    count_game()
    except BotFault as fault:
        raise ValueError(Archive(tables[0].plan, None).explain(fault)) from None


def _report(study: "Study", out: Path, command: str) -> None:
    from spieltisch.lab.balance import csv_export, report

    out.with_suffix(".csv").write_bytes(csv_export.as_csv(study))
    out.write_bytes(report.as_html(study, command))
    screen = Screen()
    for question, answers in report.answers(study).items():
        screen.say(question, "bold")
        for variant, answer in zip(study.variants, answers, strict=True):
            screen.say(f"{variant.label}: {answer}" if len(answers) > 1 else answer)
    played = sum(variant.games for variant in study.variants)
    planned = study.games_each * len(study.tables)
    print(f"\n{study.bot} played {played} of {planned} games.")
    print(f"The report is in {out}, its data in {out.with_suffix('.csv')}.")


def _variants(game: str, options: list[str], files: list[str]) -> dict[str, Json]:
    """What is given twice makes two variants. What is given once holds for both."""
    settings: dict[str, list[str]] = {"--components": files} if files else {}
    for option in options:
        settings.setdefault(option.partition("=")[0].strip(), []).append(option)
    for name, values in settings.items():
        if len(values) > 2:
            raise ValueError(f"A report compares two variants, but {name} has {len(values)}.")
    count = max(map(len, settings.values()), default=1)
    chosen = [{name: values[end] for name, values in settings.items()} for end in (0, -1)[:count]]
    labels = [_label(each) for each in chosen]
    if len(set(labels)) < count:
        labels = [f"{label} ({nth})" for label, nth in zip(labels, ("1st", "2nd"), strict=True)]
    return {label: _options(game, each) for label, each in zip(labels, chosen, strict=True)}


def _label(chosen: dict[str, str]) -> str:
    return ", ".join(Path(value).name for value in chosen.values()) or "defaults"


def _options(game: str, chosen: dict[str, str]) -> Json:
    file = chosen.get("--components", STAND_INS)
    given = [value for name, value in chosen.items() if name != "--components"]
    checked = arguments.game_options(game, given, None if file == STAND_INS else Path(file))
    # Defaults are left out: an option that nobody fixed may be played with each of its values.
    return {name: value for name, value in checked.items() if name in (*chosen, "components")}


def _player_counts(players: str | None) -> list[int]:
    try:
        return [] if players is None else list(map(int, arguments.split_names(players)))
    except ValueError:
        raise ValueError(f"Write the players as in 4,5, not {brief(players)}.") from None


def _check_writable(out: Path) -> None:
    """Fail now, not after an hour's games."""
    if out.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"The report's name ends in .html, unlike {brief(str(out))}.")
    for path in (out, out.with_suffix(".csv")):
        is_new = not path.exists()
        path.open("ab").close()
        if is_new:
            path.unlink()
