"""`spieltisch balance`"""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spieltisch.cli import arguments, batches
from spieltisch.cli.screen import Screen
from spieltisch.engine.errors import N_, BadInput, brief
from spieltisch.engine.history import Json
from spieltisch.i18n.language import Language
from spieltisch.lab.balance.formatter import Formatter
from spieltisch.lab.extras import require

if TYPE_CHECKING:
    from spieltisch.lab.balance.study import Study

STAND_INS = "stand-ins"


def balance(
    game: arguments.GameName,
    out: Annotated[
        Path, typer.Option(metavar="FILE", help=N_("The report. Its data goes beside it as CSV."))
    ] = Path("report.html"),
    bot: Annotated[str, typer.Option(help=N_("The bot in every seat."))] = "easy",
    games: Annotated[
        int, typer.Option(metavar="N", help=N_("For each number of players, board and variant."))
    ] = 500,
    players: Annotated[
        str | None, typer.Option(metavar="4,5", help=N_("Only these numbers of players."))
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help=N_("A game option. Give it twice to compare.")),
    ] = None,
    components: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE", help=N_("Your box's values, or stand-ins. Give it twice to compare.")
        ),
    ] = None,
    seed: batches.Seed = 0,
    jobs: batches.Jobs = None,
    cluster: batches.Cluster = None,
    lang: arguments.Lang = None,
) -> None:
    language = arguments.chosen_language(lang)
    option, components = option or [], components or []
    settings = _settings(option, components)
    names = _labels(settings, arguments.chosen_language("en"))
    variants = {name: _options(game, each) for name, each in zip(names, settings, strict=True)}
    for module in ("matplotlib", "scipy"):
        require(module, "lab", N_("The balance report"))
    from spieltisch.lab.balance.study import Study

    study = Study(game, bot, games, seed, variants, _player_counts(players))
    _check_writable(out)
    command = ["spieltisch", "balance", game, "--bot", bot, f"--games={games}", f"--seed={seed}"]
    command += [f"--players={players}"] if players else []
    command += [f"--option={each}" for each in option]
    # A report is passed around, so it names the files and not the folders that they were in.
    command += [f"--components={Path(each).name}" for each in components]
    command += [f"--lang={language.code}"] if language.code != "en" else []
    try:
        batches.play(study.strata, jobs, cluster, None, language)
    except KeyboardInterrupt:
        raise typer.Exit(batches.INTERRUPTED) from None
    finally:
        if study.games:
            _report(study, _labels(settings, language), out, shlex.join(command), language)


def _report(study: "Study", labels: list[str], out: Path, command: str, language: Language) -> None:
    from spieltisch.lab.balance import csv_export, report

    _, words, data = language.gettext, Formatter(study.game, language), out.with_suffix(".csv")
    data.write_bytes(csv_export.as_csv(study))
    out.write_bytes(report.as_html(study, labels, command, words))
    screen = Screen()
    for heading, findings in report.findings(study, words).items():
        screen.say(heading, "bold")
        for label, finding in zip(labels, findings, strict=True):
            screen.say(f"{label}: {finding}" if len(labels) > 1 else finding)
    played = N_("%(bot)s played %(played)s of %(games)s games.")
    print("\n" + _(played, bot=study.bot, played=study.games, games=study.planned))
    print(_("The report is in %(file)s, its data in %(data)s.", file=out, data=data))


def _settings(options: list[str], files: list[str]) -> list[dict[str, str]]:
    """For each variant. What is given twice makes two, and what is given once holds for both."""
    settings: dict[str, list[str]] = {"--components": files} if files else {}
    for option in options:
        settings.setdefault(option.partition("=")[0].strip(), []).append(option)
    for name, values in settings.items():
        if len(values) > 2:
            sentence = N_("A report compares two variants, but %(name)s has %(count)s.")
            raise BadInput(sentence, name=name, count=len(values))
    count = max(map(len, settings.values()), default=1)
    return [{name: values[end] for name, values in settings.items()} for end in (0, -1)[:count]]


def _labels(settings: list[dict[str, str]], language: Language) -> list[str]:
    _ = language.gettext
    labels = [", ".join(Path(value).name for value in each.values()) for each in settings]
    if len(set(labels)) < len(labels):
        return [_("%(label)s (1st)", label=labels[0]), _("%(label)s (2nd)", label=labels[1])]
    return [label or _("defaults") for label in labels]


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
        sentence = N_("Write the players as in 4,5, not %(given)s.")
        raise BadInput(sentence, given=brief(players)) from None


def _check_writable(out: Path) -> None:
    """Fail now, not after an hour's games."""
    if out.suffix.lower() not in (".html", ".htm"):
        sentence = N_("The report's name ends in .html, unlike %(given)s.")
        raise BadInput(sentence, given=brief(str(out)))
    for path in (out, out.with_suffix(".csv")):
        is_new = not path.exists()
        path.open("ab").close()
        if is_new:
            path.unlink()
