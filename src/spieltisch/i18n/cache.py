"""Remembers what was worded or drawn from the same values, whoever asks.

Every argument is in the key, so the cache cannot hand one viewer another's secret.
"""

import marshal
from collections.abc import Callable, Hashable
from types import ModuleType, NoneType
from typing import Any, ParamSpec, TypeVar

from markupsafe import Markup

KEPT = 30_000
"""Up to twice as many, in two generations. That is cheaper than keeping them in order of use.
A busy table of four needs about 150."""
P = ParamSpec("P")
Result = TypeVar("Result")
_OWN_KEYS = {str, int, bool, float, tuple, NoneType, ModuleType}
_recent: dict[Hashable, object] = {}
_older: dict[Hashable, object] = {}


def by_value(function: Callable[P, Result]) -> Callable[P, Result]:
    """For a function that reads only its arguments, and whose result nobody changes."""

    def cached(*arguments: P.args, **named: P.kwargs) -> Result:
        global _recent, _older
        try:
            values = (*arguments, tuple(named), *named.values()) if named else arguments
            key = function, *[each if type(each) in _OWN_KEYS else _key(each) for each in values]
            result: Any = _recent.get(key)
        except (TypeError, ValueError):
            return function(*arguments, **named)
        if result is None:
            result = _recent[key] = _older.pop(key, None) or function(*arguments, **named)
            if len(_recent) > KEPT:
                _recent, _older = {}, _recent
        return result  # type: ignore[no-any-return]

    return cached


def _key(value: Any) -> Hashable:
    """Raises `ValueError` for what is neither plain data nor names a `cache_key`, as a scene."""
    if isinstance(value, tuple):
        return value
    if isinstance(value, Markup):
        return Markup, value  # It must not pass for plain text.
    key: Hashable = getattr(value, "cache_key", None)
    # Version 2 writes equal data alike, and refuses `Markup`.
    return key or marshal.dumps(value, 2)
