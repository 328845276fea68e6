"""The options that change a printed number, or leave cards in the box."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from spieltisch.engine.errors import N_, BadInput, brief, unknown


class NumberRule(NamedTuple):
    values: range
    usual: Callable[[int], int]
    """The printed value, for a number of players."""

    def parse(self, text: str) -> object:
        """Text that is no number is left for `check` to refuse."""
        return int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else text

    def check(self, name: str, value: Any) -> int:
        if type(value) is not int or value not in self.values:
            raise BadInput(
                N_("%(option)s is a whole number from %(least)s to %(most)s, not %(given)s."),
                option=name,
                least=self.values[0],
                most=self.values[-1],
                given=brief(value),
            )
        return value


class CardsRule(NamedTuple):
    values: tuple[str, ...]

    def usual(self, players: int) -> list[str]:
        return []

    def parse(self, text: str) -> list[str]:
        return re.findall(r"[^,+\s]+", text)

    def check(self, name: str, value: Any) -> list[str]:
        if not isinstance(value, list):
            sentence = N_("%(option)s is a list of cards, not %(given)s.")
            raise BadInput(sentence, option=name, given=brief(value))
        for card in value:
            if card not in self.values:
                sentence = N_("Unknown card in %(option)s: %(name)s.")
                raise unknown(sentence, card, self.values, option=name)
        return sorted(set(value))


HouseRule = NumberRule | CardsRule
