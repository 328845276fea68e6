"""The parts of a rule book. The pages and the terminal each lay them out in their own way."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from spieltisch.engine.history import Json


class Ruling(NamedTuple):
    """A paragraph that is our own decision, where the printed rules are silent."""

    text: str


class Steps(NamedTuple):
    items: Sequence[str]
    numbered: bool = True


class ByRule(NamedTuple):
    """A printed number that a house rule can replace."""

    option: str
    usual: int


Cell = int | str | ByRule


class Grid(NamedTuple):
    """A table. Its first row is the head."""

    rows: Sequence[Sequence[Cell]]


Part = str | Ruling | Steps | Grid


class Chapter(NamedTuple):
    key: str
    heading: str
    parts: Sequence[Part]

    def worded(self, word: Callable[[str], str], options: Json) -> "Chapter":
        """With each sentence passed through `word`, which translates and fills it in."""

        def value(cell: Cell) -> Cell:
            return options.get(cell.option, cell.usual) if isinstance(cell, ByRule) else cell

        def worded(part: Part) -> Part:
            if isinstance(part, Steps):
                return Steps([*map(word, part.items)], part.numbered)
            if isinstance(part, Grid):
                return Grid([[word(str(head)), *map(value, cells)] for head, *cells in part.rows])
            return Ruling(word(part.text)) if isinstance(part, Ruling) else word(part)

        return Chapter(self.key, word(self.heading), [*map(worded, self.parts)])


class Card(NamedTuple):
    key: str
    """Unique in its game. A button with `data-card="<key>"` opens this card."""
    group: str
    """The heading that it stands under."""
    name: str
    text: str
    facts: Sequence[str] = ()
    """A few words each, such as the phase."""
    notes: Sequence[str | Ruling] = ()
