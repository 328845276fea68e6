"""Draws a macro once for the same arguments, whoever asks.

Only macros that are imported without context are kept. Jinja gives those nothing but their
arguments, and all of these are in the key, so the cache cannot hand one viewer another's secret.
"""

import marshal
from collections.abc import Callable, Hashable
from functools import lru_cache
from types import ModuleType
from typing import Any

from jinja2 import Template
from jinja2.environment import TemplateModule
from jinja2.runtime import Macro

KEPT = 20_000


class CachingTemplate(Template):
    def make_module(
        self, vars: dict[str, Any] | None = None, shared: bool = False, locals: Any = None
    ) -> TemplateModule:
        module = super().make_module(vars, shared, locals)
        if vars is None:
            for name, macro in list(module.__dict__.items()):
                if isinstance(macro, Macro) and not macro.caller:
                    setattr(module, name, _cached(macro))
        return module


class _Call:
    """Equal to every call of the same macro with the same arguments."""

    __slots__ = ("draw", "key")

    def __init__(self, key: Hashable, draw: Callable[[], str]) -> None:
        self.key, self.draw = key, draw

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Call) and self.key == other.key


@lru_cache(maxsize=KEPT)
def _drawn(call: _Call) -> str:
    drawing = call.draw()
    del call.draw  # Or the cache would keep the arguments alive.
    return drawing


def _cached(macro: Macro) -> Callable[..., str]:
    def call(*arguments: Any, **named: Any) -> str:
        try:
            key = macro, *named, *map(_key, (*arguments, *named.values()))
        except ValueError:
            return macro(*arguments, **named)
        return _drawn(_Call(key, lambda: macro(*arguments, **named)))

    return call


def _key(value: Any) -> Hashable:
    """Raises `ValueError` for what is neither plain data nor names a `cache_key`, as a scene."""
    if isinstance(value, ModuleType):
        return value
    key: Hashable = getattr(value, "cache_key", None)
    # Version 2 writes equal data alike. It refuses `Markup`, which must not pass for plain text.
    return key or marshal.dumps(value, 2)
