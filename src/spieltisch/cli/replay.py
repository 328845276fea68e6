"""`spieltisch replay`"""

from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli import arguments
from spieltisch.cli.screen import Screen
from spieltisch.engine import records
from spieltisch.engine.errors import N_
from spieltisch.i18n.wording import wording


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=N_("A game's record."))],
    lang: arguments.Lang = None,
) -> None:
    language = arguments.chosen_language(lang)
    game, names = arguments.recorded_game(records.read(file), language)
    words, view = wording(game.name, language, names), game.view(None)
    screen = Screen()
    screen.say(words.title(), "bold")
    screen.say_house_rules(words, game.options)
    screen.log(words.log(game.events(None), view, open_log=True))
    screen.sections(words.describe(view))
    screen.say()
    if game.is_over:
        screen.say(words.result(view), "bold green")
    else:
        screen.say(language.gettext("The record is sound. Its game is not finished."))
