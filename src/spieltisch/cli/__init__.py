"""The `spieltisch` command."""

import os
import sys
from collections.abc import Sequence
from typing import Annotated, Any, NoReturn

import typer

import spieltisch
from spieltisch.cli import arena, balance, play, replay, review, serve, train
from spieltisch.cli.arguments import wished_language
from spieltisch.engine.errors import N_, BadInput
from spieltisch.i18n.language import Language

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command, summary in (
    (serve.serve, N_("Open the table, to play in the browser.")),
    (play.play, N_("Play a game in the terminal.")),
    (replay.replay, N_("Check a record, and show its game.")),
    (review.review, N_("Show a game's winning chances, and each player's costliest moves.")),
    (arena.arena, N_("Measure bots against each other.")),
    (balance.balance, N_("Let bots play, and report on the game's balance.")),
    (train.train, N_("Rebuild the strong bot by self-play. The same command resumes a run.")),
):
    app.command(help=summary)(command)


@app.callback(
    invoke_without_command=True,
    help=N_("Not Alone and Notre Dame, by their complete rules. Start with: spieltisch serve"),
)
def overview(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help=N_("Show the version."))] = False,
) -> None:
    if version:
        build = "compiled" if spieltisch.COMPILED else "interpreted"
        print(f"spieltisch {spieltisch.__version__} ({build})")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    language = wished_language(sys.argv[1:] if arguments is None else arguments)
    command = typer.main.get_command(app)
    _translate_help(command, language)
    try:
        sys.exit(command(arguments, prog_name="spieltisch", standalone_mode=False))
    except typer.Abort:
        sys.exit(130)
    except typer.TyperException as error:
        _refuse(error.format_message())
    except BrokenPipeError:
        # The reader has gone, as after `| head`. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        _refuse(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except BadInput as error:
        _refuse(error.worded(language.gettext))
    except ValueError as error:
        _refuse(str(error))


def _translate_help(command: Any, language: Language) -> None:
    for part in (command, *command.params):
        part.help = part.help and language.gettext(part.help)
    for each in getattr(command, "commands", {}).values():
        _translate_help(each, language)


def _refuse(cause: str) -> NoReturn:
    print("spieltisch:", *cause.split(), file=sys.stderr)
    sys.exit(2)
