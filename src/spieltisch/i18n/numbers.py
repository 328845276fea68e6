"""Numbers as a language writes them."""

from babel.numbers import get_decimal_symbol, get_group_symbol

from spieltisch.i18n.language import Language


def format_number(value: float, spec: str, language: Language) -> str:
    """Takes one of Python's format specifications, such as ".1%" or ",", and rounds as it does."""
    symbols = {".": get_decimal_symbol(language.code), ",": get_group_symbol(language.code)}
    text = format(value, spec).translate(str.maketrans(symbols))
    return language.gettext("%(number)s%%", number=text[:-1]) if text.endswith("%") else text
