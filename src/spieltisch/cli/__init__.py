"""The `spieltisch` command."""

import os
import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

import spieltisch
from spieltisch.cli import arena, balance, play, replay, review, serve, train

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    serve.serve, play.play, replay.replay, review.review, arena.arena, balance.balance, train.train
):  # fmt: skip
    app.command()(command)


@app.callback(invoke_without_command=True)
def overview(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Not Alone and Notre Dame, by their complete rules. Start with: spieltisch serve"""
    if version:
        build = "compiled" if spieltisch.COMPILED else "interpreted"
        print(f"spieltisch {spieltisch.__version__} ({build})")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    try:
        sys.exit(app(arguments, prog_name="spieltisch", standalone_mode=False))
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
    except ValueError as error:
        _refuse(str(error))


def _refuse(cause: str) -> NoReturn:
    print("spieltisch:", *cause.split(), file=sys.stderr)
    sys.exit(2)
