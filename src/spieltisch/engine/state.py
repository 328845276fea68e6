"""What the rules of a game must provide."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final

from mypy_extensions import i64

from spieltisch.engine import history
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.draws import Draws, NoDraws
from spieltisch.engine.features import Features
from spieltisch.engine.history import CHANCE, Event, Moves
from spieltisch.engine.rng import Rng

_UNSET: Final = NoDraws()


class State:
    """A game between two decisions.

    Every class in a state must be constructible without arguments: that is what lets a
    compiled class be pickled.
    """

    def __init__(self) -> None:
        self.players: i64 = 0
        self.round: i64 = 1
        self.to_act: i64 = 0  # A set of seats, empty only at the end.
        self.winners: i64 = 0
        self.revision: i64 = 1  # Of the rules. A corrected rule asks for it, to keep old games.
        # The engine sets these six. `clone` and `sample` leave them as they are here.
        self.draws: Draws = _UNSET
        self.recording = False  # Whether moves are kept.
        self.telling = False  # Whether events are kept. It must never change how the game goes.
        self.last_event: Event | None = None
        self.earlier_moves: Moves | None = None
        self.last_moves: i64 = 0

    def begin(self) -> None:
        """Deal what is still missing and run up to the first decision."""
        raise NotImplementedError

    def offer(self, seat: i64, actions: ActionSet) -> None:
        """Add the legal actions of a seat in `to_act`."""
        raise NotImplementedError

    def act(self, seat: i64, action: i64) -> None:
        """Carry out an offered action and run up to the next decision."""
        raise NotImplementedError

    def why_not(self, seat: i64, action: i64) -> str:
        """Why a seat in `to_act` is not offered an action: a fixed sentence, marked with `N_`."""
        raise NotImplementedError

    def clone(self) -> State:
        raise NotImplementedError

    def sample(self, seat: i64, rng: Rng) -> State:
        """A state built from what the seat knows, with everything else dealt afresh.

        The seat must know exactly as much in the result, since samples are sampled in turn.
        """
        raise NotImplementedError

    def view(self, seat: i64) -> Mapping[str, Any]:
        """What a seat or the `SPECTATOR` sees. The engine adds the game's name and options."""
        raise NotImplementedError

    def position(self) -> Mapping[str, Any]:
        raise NotImplementedError

    def observe(self, seat: i64, features: Features) -> None:
        raise NotImplementedError

    def draw(self, deck: i64, cards: i64) -> i64:
        """One card from a set that is not empty."""
        card = self.draws.draw(deck, cards)
        self.keep_move(CHANCE, card, deck)
        return card

    def keep_move(self, seat: i64, choice: i64, deck: i64) -> None:
        if self.recording:
            if self.last_moves >= history.FULL:
                self.earlier_moves = Moves(self.earlier_moves, self.last_moves)
                self.last_moves = 0
            self.last_moves = history.with_move(self.last_moves, seat, choice, deck)

    def moves(self, known: i64 = 0) -> list[tuple[int, int, int]]:
        return history.moves_until(self.earlier_moves, self.last_moves, known)

    def unveil(self) -> None:
        """Call before hidden things are shown or have an effect: a preview must stop there."""
        self.draws.unveil()

    def add_event(self, event: Any, audience: i64) -> None:
        """Each game wraps this in a typed `tell`. Call that under `if state.telling`, so that
        search never builds the event.
        """
        self.last_event = Event(self.last_event, audience, event)
