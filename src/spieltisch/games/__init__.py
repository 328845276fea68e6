"""The shelf: every package in this folder is a game, so a new one only adds files."""

import importlib
import pkgutil
from functools import cache
from types import ModuleType

from spieltisch.engine.errors import unknown
from spieltisch.engine.title import Title


@cache
def game_names() -> tuple[str, ...]:
    packages = (module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
    return tuple(sorted(package.replace("_", "-") for package in packages))


def find_title(name: object) -> Title:
    if not isinstance(name, str):
        raise unknown("game", name, game_names())
    return _title(name)


@cache
def _title(name: str) -> Title:
    title: Title = module_for(name, __name__, "title").TITLE
    return title


def module_for(game: object, package: str, *inner: str) -> ModuleType:
    """A game's own part of another layer, such as `spieltisch.bots.not_alone`."""
    if not isinstance(game, str) or game not in game_names():
        raise unknown("game", game, game_names())
    return importlib.import_module(".".join([package, game.replace("-", "_"), *inner]))
