"""Every package in this folder is a game, so a new one only adds files."""

import importlib
import pkgutil
from functools import cache

from spieltisch.engine.errors import N_, unknown
from spieltisch.engine.title import Title
from spieltisch.games.definition import GameDefinition


@cache
def game_names() -> tuple[str, ...]:
    packages = (module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
    return tuple(sorted(package.replace("_", "-") for package in packages))


def find_game(name: object) -> GameDefinition:
    if not isinstance(name, str) or name not in game_names():
        raise unknown(N_("Unknown game %(name)s."), name, game_names())
    return _definition(name)


@cache
def _definition(name: str) -> GameDefinition:
    game: GameDefinition = importlib.import_module(f"{__name__}.{name.replace('-', '_')}").GAME
    return game


def find_title(name: object) -> Title:
    return _title(name) if isinstance(name, str) else find_game(name).title()


@cache
def _title(name: str) -> Title:
    # Every new game comes by here, and even a repeated import costs as much as a deal.
    return find_game(name).title()
