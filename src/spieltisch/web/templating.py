"""One Jinja environment for each language. A game's templates are found as `<game>/…`."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, cast

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, Template
from jinja2.environment import TemplateModule
from jinja2.runtime import Macro
from markupsafe import Markup
from pydantic_core import to_json

from spieltisch.games import find_game, game_names
from spieltisch.i18n.cache import by_value
from spieltisch.i18n.language import LANGUAGES, Language
from spieltisch.i18n.templates import template_environment
from spieltisch.server.hosting.address import serve_command
from spieltisch.server.tables.names import badge

HERE = Path(__file__).parent
_SHORT = 600
_BREAK, _DEEP_BREAK = re.compile(r"\n\s*", re.ASCII), re.compile(r"\n {5,}")


class Block(Markup):
    """Markup on lines of its own."""

    __slots__ = ()


class Drawing(list[Block]):
    """Most of a table comes from the macro cache. Left in blocks, that is not copied or read."""

    def __html__(self) -> str:
        return "\n".join(self)


def render(template: str, language: Language, /, **context: Any) -> Markup:
    return Markup(_environment(language).get_template(template).render(context))


def draw(template: str, language: Language, /, **context: Any) -> Drawing:
    drawing = Drawing()
    for is_block, pieces in groupby(
        _environment(language).get_template(template).generate(context), Block.__instancecheck__
    ):
        if is_block:
            drawing += cast(Iterable[Block], pieces)
        elif not (text := "".join(pieces)).isspace():
            drawing.append(Block(text))
    return drawing


def folder_of(game: str) -> Path:
    return find_game(game).folder / "web"


@cache
def stylesheets(game: str) -> list[str]:
    sheets = sorted((folder_of(game) / "static").glob("*.css"))
    return [f"/games/{game}/static/{sheet.name}" for sheet in sheets]


@cache
def table_modules() -> list[str]:
    """Named in the page, since each level of imports would cost a round trip."""
    shared = [f"/static/{name}.js" for name in ("api", "kept", "morph", "person", "times", "vars")]
    return shared + sorted(f"/static/table/{path.name}" for path in HERE.glob("static/table/*.js"))


class _CachingTemplate(Template):
    """Caches the macros that are imported without context: those see only their arguments."""

    def make_module(
        self, vars: dict[str, Any] | None = None, shared: bool = False, locals: Any = None
    ) -> TemplateModule:
        module = super().make_module(vars, shared, locals)
        if vars is None:
            for name, macro in list(module.__dict__.items()):
                if isinstance(macro, Macro) and not macro.caller:
                    setattr(module, name, by_value(_in_fewer_lines(macro)))
        return module


def _in_fewer_lines(macro: Macro) -> Callable[..., Markup]:
    """Each line costs a patch time, and each long one bytes. So a long drawing keeps some."""

    def drawn(*arguments: Any, **named: Any) -> Markup:
        text = str(macro(*arguments, **named))
        if not text.endswith("\n"):
            return Markup(_BREAK.sub(" ", text))
        return Block((_BREAK if len(text) < _SHORT else _DEEP_BREAK).sub(" ", text[:-1]) + "\n")

    return drawn


def _only(view: Mapping[str, Any], keys: str) -> dict[str, Any]:
    """The less a macro is given, the more often its drawing is in the cache."""
    return {key: view[key] for key in keys.split()}


@cache
def _environment(language: Language) -> Environment:
    games = {game: FileSystemLoader(folder_of(game) / "templates") for game in game_names()}
    loader = ChoiceLoader([FileSystemLoader(HERE / "templates"), PrefixLoader(games)])
    environment = template_environment(loader, language)
    environment.filters.update(only=_only)
    environment.policies["json.dumps_function"] = lambda value, **_: to_json(value).decode()
    environment.template_class = _CachingTemplate
    environment.globals.update(
        language=language,
        languages=LANGUAGES,
        stylesheets=stylesheets,
        badge=badge,
        command=serve_command,
        table_modules=table_modules,
    )
    return environment
