"""Action numbers that follow from the lists of cards, and that a later card never shifts."""

from collections.abc import Mapping, Sequence
from typing import Final, Protocol

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import MAX_ACTIONS, ActionSet

NO_CARD: Final = -1


class Listed(Protocol):
    """A card in a list. Its index is its number, so a new one goes to the end."""

    @property
    def id(self) -> str: ...

    @property
    def since(self) -> int:
        """The revision of the rules that brought it."""


class CardVerb:
    """A verb that takes a card. The first revision's cards have the actions from `first` on."""

    def __init__(self, name: str, first: i64) -> None:
        self.name = name
        self.first = first
        # `number_actions` fills these in.
        self.adjoining: i64 = 0
        self.actions: list[int] = []

    def offer(self, actions: ActionSet, cards: i64) -> None:
        actions.add_each(self.first, cards & bits.first(self.adjoining))
        later = cards >> self.adjoining
        while later != 0:
            actions.add(self.actions[self.adjoining + bits.lowest(later)])
            later = bits.without_lowest(later)

    def card_of(self, action: i64) -> i64:
        """`NO_CARD` if the action has another verb."""
        if self.first <= action < self.first + self.adjoining:
            return action - self.first
        for card in range(self.adjoining, len(self.actions)):
            if self.actions[card] == action:
                return card
        return NO_CARD


def number_actions(
    fixed: Mapping[int, str], verbs: Mapping[CardVerb, Sequence[Listed]]
) -> tuple[str, ...]:
    """The name of each action. Those of later cards come last, the oldest revision first.

    A game calls this on import, so a card that does not fit stops it there.
    """
    names = dict(fixed)
    for verb, cards in verbs.items():
        revisions = [card.since for card in cards]
        if revisions != sorted(revisions):
            raise OverflowError(f"The cards of {verb.name!r} must be listed by their `since`.")
        if len(cards) > bits.CAPACITY:
            raise OverflowError(f"{verb.name!r} has room for {bits.CAPACITY} cards.")
        verb.adjoining = revisions.count(1)
        verb.actions = []
    named = [(card, verb) for verb, cards in verbs.items() for card in cards]
    for card, verb in sorted(named, key=lambda pair: pair[0].since):
        action = int(verb.first) + len(verb.actions) if card.since == 1 else len(names)
        name = f"{verb.name}:{card.id}"
        if action in names:
            raise OverflowError(f"{name} would replace {names[action]}. A new card needs `since`.")
        names[action] = name
        verb.actions.append(action)
    if len(names) > MAX_ACTIONS:
        raise OverflowError(f"There is room for {MAX_ACTIONS} actions, not {len(names)}.")
    return tuple(names[action] for action in range(len(names)))


def cards_in(revision: i64, cards: Sequence[Listed]) -> i64:
    """The set of those that a revision of the rules plays with."""
    return bits.first(len([card for card in cards if card.since <= revision]))
