"""Jinja templates in a language, with every value escaped.

A table's page takes thousands of calls, lookups and escapes, so these go a shorter way here.
"""

import operator
from collections.abc import Callable, MutableMapping
from functools import cache, cached_property, lru_cache
from typing import Any

from jinja2 import BaseLoader, Environment, StrictUndefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.environment import TemplateModule
from markupsafe import Markup, escape

from spieltisch.i18n.language import Language

_escape_short = lru_cache(maxsize=10_000, typed=True)(escape)
_SHORT = 200


class _QuickCode(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("call, escape = environment.call, environment.escape")

    def _import_common(self, node: nodes.Import | nodes.FromImport, frame: Frame) -> None:
        if node.with_context:
            return super()._import_common(node, frame)
        self.write("environment.module_of(")
        self.visit(node.template, frame)
        return self.write(")")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """So no function can ask for the context, as with `pass_context`."""
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class _QuickEnvironment(Environment):
    code_generator_class = _QuickCode
    call: Any = operator.call

    @cached_property
    def module_of(self) -> Callable[[str], TemplateModule]:
        return cache(lambda name: self.get_template(name).module)

    @staticmethod
    def escape(value: Any) -> Markup:
        if isinstance(value, Markup):
            return value
        kind = type(value)
        is_short = kind is int or (kind is str and len(value) < _SHORT)
        return _escape_short(value) if is_short else escape(value)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A copy, since each import of a macro would otherwise search a slow `ChainMap`."""
        return {**self.globals, **(d or {})}

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Views are dicts, and Jinja would first fail to find their keys as attributes."""
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        try:
            return getattr(obj, attribute)
        except AttributeError:
            return super().getattr(obj, attribute)


def template_environment(loader: BaseLoader, language: Language) -> Environment:
    @cache
    def translated(message: str) -> Markup:
        return Markup(language.translations.gettext(message))

    def gettext(message: str, /, **values: object) -> Markup:
        return translated(message) % values if "%" in message else translated(message)

    def ngettext(singular: str, plural: str, num: int, /, **values: object) -> Markup:
        text = language.translations.ngettext(singular, plural, num)
        return Markup(text) % {"num": num, **values}

    environment = _QuickEnvironment(
        loader=loader,
        autoescape=True,
        auto_reload=False,
        cache_size=-1,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(_=gettext, ngettext=ngettext)
    return environment
