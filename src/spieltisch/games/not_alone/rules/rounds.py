"""A round, step by step."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.games.not_alone.rules import (
    counters,
    effects,
    exploration,
    hands,
    hunting,
    reckoning,
    steps,
)
from spieltisch.games.not_alone.rules.board import HUNT_HAND
from spieltisch.games.not_alone.rules.card_play import Window
from spieltisch.games.not_alone.rules.state import NO_CARD, Play, Player, Table

_EARLY_HUNT: Final = Window("early-hunt", steps.EARLY_HUNT)
_HUNT: Final = Window("hunt", steps.HUNT)
_HUNTING_WINDOW: Final = Window("hunting-window", steps.HUNTING_WINDOW)
_RECKONING_WINDOW: Final = Window("reckoning-window", steps.RECKONING_WINDOW)
_END_WINDOW: Final = Window("end-window", steps.END_WINDOW)


def run(table: Table) -> None:
    """Play on until someone has to decide, or the game is over.

    Each step is called again and again, until it has asked all it needs and moves on.
    """
    while table.to_act == 0 and table.step != steps.OVER:
        step = table.step
        if step == steps.EARLY_HUNT:
            _EARLY_HUNT.hold(table)
        elif step == steps.EXPLORE:
            exploration.explore(table)
        elif step == steps.HUNT:
            _HUNT.hold(table)
        elif step == steps.TOKENS:
            hunting.place_tokens(table)
        elif step == steps.HUNTING_WINDOW:
            _HUNTING_WINDOW.hold(table)
        elif step == steps.RIVER:
            hunting.leave_the_river(table)
        elif step == steps.REVEAL:
            reckoning.reveal(table)
        elif step == steps.RECKONING_WINDOW:
            _RECKONING_WINDOW.hold(table)
        elif step <= steps.MEET_CREATURE:
            reckoning.meet(table)
        elif step == steps.ASSIMILATE:
            reckoning.assimilate(table)
        elif step == steps.END_WINDOW:
            _END_WINDOW.hold(table)
        else:
            _end_round(table)
        if table.telling and table.step != step:
            _announce_phase(table, table.step)


def deal(table: Table) -> None:
    table.creature().cards = hands.draw(table, table.creature(), table.hunt_deck, HUNT_HAND, "deal")
    for player in table.seats[1:]:
        player.cards = hands.draw(table, player, table.survival_deck, 1, "deal")


def begin_round(table: Table) -> None:
    table.step = steps.EARLY_HUNT
    table.stage = 0
    if table.telling:
        table.tell(
            {
                "type": "round",
                "round": table.round,
                "rescue_left": table.rescue_left,
                "assimilation_left": table.assimilation_left,
            }
        )
    # The counter cannot move between now and the placing of the tokens.
    if bits.has(table.artemia_spaces, table.rescue_left):
        table.effects |= effects.ARTEMIA_TOKEN


def _announce_phase(table: Table, step: i64) -> None:
    if step == steps.HUNT:
        table.tell({"type": "phase", "phase": "hunting"})
    elif step == steps.REVEAL:
        table.tell({"type": "phase", "phase": "reckoning"})
    elif step == steps.END_WINDOW:
        table.tell({"type": "phase", "phase": "end"})


def _end_round(table: Table) -> None:
    stasis = table.under(effects.NO_RESCUE_STEP)
    tracking = table.under(effects.SECOND_HUNT_CARD_NEXT)
    _clear_the_table(table)
    creature = table.creature()
    creature.allowance = 2 if tracking else 1
    missing = HUNT_HAND - bits.count(creature.cards)
    creature.cards |= hands.draw(table, creature, table.hunt_deck, missing, "refill")
    if stasis:
        counters.withhold_rescue(table)
    else:
        counters.rescue(table, None, "round")
    if table.step != steps.OVER:
        table.round += 1
        begin_round(table)


def _clear_the_table(table: Table) -> None:
    if table.under(effects.HIDDEN_DISCARDS):
        table.unveil()
    for player in table.seats:
        _clear_seat(player)
    if table.telling:
        piles = [bits.listed(player.discards) for player in table.seats]
        table.tell({"type": "clean-up", "discards": piles})
    _discard_hunt_cards(table, table.last_play)
    table.last_play = None
    table.effects = 0
    table.creature_token = 0
    table.target_token = 0
    table.artemia_token = 0
    table.barred = 0
    table.disabled = 0
    table.spent = 0
    table.anticipated = 0


def _clear_seat(player: Player) -> None:
    player.discards |= player.laid
    player.laid = 0
    player.revealed = 0
    player.detoured = 0
    player.detoured_to = 0
    player.trail = None
    player.allowance = 1
    player.played_card = NO_CARD
    player.spared_step = 0
    player.resisted = False
    player.caught = False


def _discard_hunt_cards(table: Table, play: Play | None) -> None:
    if play is not None:
        _discard_hunt_cards(table, play.before)
        table.hunt_deck.discard(play.card)
