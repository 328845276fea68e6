"""Jinja templates in a language, with every value escaped."""

from typing import Any

from jinja2 import BaseLoader, Environment, StrictUndefined

from spieltisch.i18n.language import Language


class _KeysFirst(Environment):
    """Views are dicts, and Jinja would first fail to find each of their keys as an attribute."""

    def getattr(self, obj: Any, attribute: str) -> Any:
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)


def template_environment(loader: BaseLoader, language: Language) -> Environment:
    environment = _KeysFirst(
        loader=loader,
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        extensions=["jinja2.ext.i18n"],
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_translations(language.translations, newstyle=True)  # type: ignore[attr-defined]
    return environment
