"""What a card or person would do for a seat right now, worked out by the rules themselves."""

from typing import cast

from spieltisch.engine import bits
from spieltisch.engine.game import Seen
from spieltisch.games.notre_dame.rules import packed
from spieltisch.games.notre_dame.rules.box import CARD_COUNT
from spieltisch.games.notre_dame.rules.packed import BLANK, NONE
from spieltisch.games.notre_dame.rules.persons import BROWN, FEE
from spieltisch.games.notre_dame.rules.player import Player
from spieltisch.games.notre_dame.rules.state import GameState
from spieltisch.games.notre_dame.rules.verbs import (
    ACTIONS,
    ASK_HIRE,
    ASK_PLAY,
    FROM,
    HIRE,
    HIRING,
    PLAY,
)


def trial_game(seen: Seen, action: str) -> Seen:
    """A made-up game in which this seat may now choose `play:CARD` or `hire:PERSON`.

    Pieces, coins and rats are as they stand. The hands are invented, and the seat starts the round,
    so that its turn never runs on into the plague. Try the action with `engine.preview`.
    """
    number = seen.parse_action(action)
    if not PLAY <= number < FROM:
        raise ValueError(f"Only playing a card or hiring can be rehearsed, not {action}.")
    game = seen.sample()
    state = cast(GameState, game._state)
    state.to_act = bits.only(seen.seat)
    state.start_seat = seen.seat
    state.winners = 0
    state.lap = 0
    state.forget_steps()
    if number < HIRE:
        _invent_hands(state, number - PLAY)
        state.phase = ACTIONS
        state.ask(ASK_PLAY)
    else:
        _invent_hands(state, 0)
        _prepare_hiring(state, state.seats[seen.seat], number - HIRE)
        state.phase = HIRING
        state.ask(ASK_HIRE)
    return game.seen_by(seen.seat)


def _invent_hands(state: GameState, first_card: int) -> None:
    deal = BLANK
    for slot in range(3):
        deal = packed.put(deal, state.first_place() + slot, (first_card + slot) % CARD_COUNT)
    state.first_draft = state.round_in_period()
    for player in state.seats:
        player.deal = deal
        player.held = bits.first(3)
        player.plays = BLANK


def _prepare_hiring(state: GameState, player: Player, person: int) -> None:
    player.hired = NONE
    if not bits.has(state.on_show(), person):
        place = state.first_place() + (0 if bits.has(BROWN, person) else 2)
        state.persons = packed.put(state.persons, place, person)
    if player.coins < FEE:
        player.coins = FEE  # Lent from outside the box, so that nobody else goes short.
