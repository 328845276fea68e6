"""Translates the argument parser's own words. Typer has no catalogue for them."""

import re
from typing import Any

from spieltisch.engine.errors import N_
from spieltisch.i18n.language import Language

_IN_HELP = (
    N_("Usage:"),
    N_("Arguments:"),
    N_("Options:"),
    N_("Commands:"),
    N_("[default:"),
    N_("[required]"),
    N_("Show this message and exit."),
)
_IN_ERRORS = (
    N_("No such command %(name)s."),
    N_("Did you mean %(name)s?"),
    N_("No such option: %(name)s"),
    N_("Possible options: %(name)s"),
    N_("Missing argument %(name)s."),
    N_("Missing option %(name)s."),
    N_("Option %(name)s requires an argument."),
    N_("Option %(name)s does not take a value."),
    N_("Got unexpected extra argument(s)"),
    N_("Invalid value for %(name)s:"),
    N_("Input should be a valid integer, unable to parse string as an integer"),
    N_("Input should be a valid number, unable to parse string as a number"),
    N_("Input should be greater than or equal to %(name)s"),
    N_("Input should be less than or equal to %(name)s"),
)


def translate_help(command: Any, language: Language) -> None:
    for part in (command, *command.params):
        part.help = part.help and language.gettext(part.help)
    english = command.get_help
    command.get_help = lambda context: _translated(english(context), _IN_HELP, language)
    for each in getattr(command, "commands", {}).values():
        translate_help(each, language)


def translate_error(text: str, language: Language) -> str:
    return _translated(text, _IN_ERRORS, language)


def _translated(text: str, sentences: tuple[str, ...], language: Language) -> str:
    for sentence in sentences:
        pattern = "(.+?)".join(map(re.escape, sentence.split("%(name)s")))
        text = re.sub(pattern, language.gettext(sentence).replace("%(name)s", r"\g<1>"), text)
    return text
