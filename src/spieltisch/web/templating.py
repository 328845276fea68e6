"""One Jinja environment for each language. A game's templates are found as `<game>/…`."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup

from spieltisch.games import find_game, game_names
from spieltisch.i18n.language import LANGUAGES, Language
from spieltisch.server.tables.names import initial

HERE = Path(__file__).parent


def render(template: str, language: Language, /, **context: Any) -> Markup:
    return Markup(_environment(language).get_template(template).render(context))


def folder_of(game: str) -> Path:
    return find_game(game).folder / "web"


@cache
def stylesheets(game: str) -> list[str]:
    sheets = sorted((folder_of(game) / "static").glob("*.css"))
    return [f"/games/{game}/static/{sheet.name}" for sheet in sheets]


@cache
def _environment(language: Language) -> Environment:
    games = {game: FileSystemLoader(folder_of(game) / "templates") for game in game_names()}
    environment = Environment(
        loader=ChoiceLoader([FileSystemLoader(HERE / "templates"), PrefixLoader(games)]),
        autoescape=True,
        undefined=StrictUndefined,
        extensions=["jinja2.ext.i18n"],
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_translations(  # type: ignore[attr-defined]
        language.translations, newstyle=True
    )
    environment.filters["initial"] = initial
    environment.globals.update(language=language, languages=LANGUAGES, stylesheets=stylesheets)
    return environment
