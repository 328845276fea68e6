"""The errors that callers can catch. Each names its cause in one sentence."""

from collections.abc import Callable, Iterable


class IllegalAction(ValueError):
    """An action that the rules do not allow this seat now."""

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        #: The cause alone, as a sentence that the locale can translate.
        self.reason = reason or message


class BadRecord(ValueError):
    """A record that is damaged, too large, or from a newer release."""

    def __init__(self, message: str, reason: str = "", **values: object) -> None:
        super().__init__(message)
        #: The kind of fault, as a sentence that the locale can translate with `values`.
        self.reason = reason or N_("This file is damaged, or no record.")
        self.values = values


class BadInput(ValueError):
    """A mistake that is told in its maker's language. A value may be another such mistake."""

    def __init__(self, sentence: str, **values: object) -> None:
        super().__init__(sentence % values if values else sentence)
        self._sentence, self._values = sentence, values

    def worded(self, translate: Callable[[str], str]) -> str:
        values = {
            name: value.worded(translate) if isinstance(value, BadInput) else value
            for name, value in self._values.items()
        }
        return translate(self._sentence) % values if values else translate(self._sentence)


class BadPosition(ValueError):
    """A position whose counts are out of range or whose parts do not add up."""


def N_(sentence: str) -> str:
    """Mark a sentence for translation. It is translated only where it is shown."""
    return sentence


def brief(value: object, limit: int = 60) -> str:
    """Quote outside input in an error without letting it flood the message."""
    if isinstance(value, dict | list | tuple):
        return "an object" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and value.bit_length() > 4 * limit:
        return "a huge number"
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def unknown(kind: str, value: object, valid: Iterable[str]) -> ValueError:
    return ValueError(f"Unknown {kind} {brief(value)}. Choose from: {', '.join(valid)}.")
