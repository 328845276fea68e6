"""What a card or person would do for a seat right now, worked out by the rules themselves."""

from typing import cast

from spieltisch.engine import bits
from spieltisch.engine.game import Seen
from spieltisch.games.notre_dame.rules import packed
from spieltisch.games.notre_dame.rules.box import CARD_COUNT
from spieltisch.games.notre_dame.rules.packed import BLANK, NONE
from spieltisch.games.notre_dame.rules.persons import BROWN, FEE
from spieltisch.games.notre_dame.rules.player import Player
from spieltisch.games.notre_dame.rules.state import Table
from spieltisch.games.notre_dame.rules.verbs import (
    ACTIONS,
    ASK_HIRE,
    ASK_PLAY,
    FROM,
    HIRE,
    HIRING,
    PLAY,
)


def rehearse(seen: Seen, action: str) -> Seen:
    """A made-up game in which this seat may now choose `play:CARD` or `hire:PERSON`.

    Pieces, coins and rats are as they stand. The hands are invented, and the seat starts the round,
    so that its turn never runs on into the plague. Try the action with `engine.preview`.
    """
    number = seen.parse_action(action)
    if not PLAY <= number < FROM:
        raise ValueError(f"Only playing a card or hiring can be rehearsed, not {action}.")
    game = seen.sample()
    table = cast(Table, game._state)
    table.to_act = bits.only(seen.seat)
    table.start_seat = seen.seat
    table.winners = 0
    table.lap = 0
    table.forget_steps()
    if number < HIRE:
        _invent_hands(table, number - PLAY)
        table.phase = ACTIONS
        table.ask(ASK_PLAY)
    else:
        _invent_hands(table, 0)
        _prepare_hiring(table, table.seats[seen.seat], number - HIRE)
        table.phase = HIRING
        table.ask(ASK_HIRE)
    return game.seen_by(seen.seat)


def _invent_hands(table: Table, first_card: int) -> None:
    deal = BLANK
    for slot in range(3):
        deal = packed.put(deal, table.first_place() + slot, (first_card + slot) % CARD_COUNT)
    table.first_draft = table.round_in_period()
    for player in table.seats:
        player.deal = deal
        player.held = bits.first(3)
        player.plays = BLANK


def _prepare_hiring(table: Table, player: Player, person: int) -> None:
    player.hired = NONE
    if not bits.has(table.on_show(), person):
        place = table.first_place() + (0 if bits.has(BROWN, person) else 2)
        table.persons = packed.put(table.persons, place, person)
    if player.coins < FEE:
        player.coins = FEE  # Lent from outside the box, so that nobody else goes short.
