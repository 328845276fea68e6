"""The course of a game, from top to bottom: persons, draft, actions, hiring, plague."""

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.games.notre_dame.rules import cards, carriage, events, packed, persons, plague
from spieltisch.games.notre_dame.rules.box import CATHEDRAL, ROUNDS, cathedral_payout
from spieltisch.games.notre_dame.rules.gains import gain_prestige
from spieltisch.games.notre_dame.rules.packed import BLANK, NONE
from spieltisch.games.notre_dame.rules.player import BY_CATHEDRAL
from spieltisch.games.notre_dame.rules.state import Table
from spieltisch.games.notre_dame.rules.verbs import (
    ACTIONS,
    ASK_HIRE,
    ASK_KEEP,
    ASK_NOTHING,
    ASK_PLAGUE,
    ASK_PLAY,
    DRAFT,
    HIRING,
    OVER,
    PLAGUE,
)


def begin_game(table: Table) -> None:
    if not table.messages_dealt:
        carriage.deal_messages(table)
    if table.telling:
        messages = carriage.messages_on_board(table)
        prestige = [player.prestige for player in table.seats]
        table.tell({"type": "start", "messages": messages, "prestige": prestige})
    _begin_round(table)


def after_answer(table: Table, seat: i64) -> None:
    """A seat has nothing more to decide for now. Runs on to the next decision."""
    table.to_act &= ~bits.only(seat)
    if table.phase == DRAFT:
        _go_on_drafting(table)
    elif table.phase == ACTIONS:
        _go_on_playing(table, table.seat_after(seat))
    elif table.phase == HIRING:
        _go_on_hiring(table, table.seat_after(seat))
    else:
        _go_on_with_plague(table)


def _begin_round(table: Table) -> None:
    table.phase = DRAFT
    table.lap = 0
    persons.show(table)
    if table.telling:
        table.tell(
            {
                "type": "round",
                "round": table.round,
                "period": table.period() + 1,
                "start_seat": table.start_seat,
                "persons": persons.names(table, table.first_place(), table.first_place() + 3),
                "rats": table.board.rats_on(table.on_show()),
            }
        )
    for player in table.seats:
        player.hired = NONE
        cards.draw_three(table, player)
    _ask(table, table.everyone(), ASK_KEEP)


def _go_on_drafting(table: Table) -> None:
    """Cards change hands only when all have chosen."""
    if table.to_act != 0:
        _ask(table, table.to_act, ASK_KEEP)
        return
    table.unveil()
    if table.lap == 0:
        table.lap = 1
        if table.telling:
            for seat in range(table.players):
                cards.tell_received(table, seat)
        _ask(table, table.everyone(), ASK_KEEP)
    else:
        for player in table.seats:
            cards.keep(table, player, 2, cards.card_in(table, player.seat, 2))
        _begin_phase(table, ACTIONS)
        _ask(table, bits.only(table.start_seat), ASK_PLAY)


def _go_on_playing(table: Table, seat: i64) -> None:
    if seat == table.start_seat:
        table.lap += 1
    if table.lap < 2:
        _ask(table, bits.only(seat), ASK_PLAY)
    else:
        _begin_phase(table, HIRING)
        _ask(table, bits.only(seat), ASK_HIRE)


def _go_on_hiring(table: Table, seat: i64) -> None:
    if seat != table.start_seat:
        _ask(table, bits.only(seat), ASK_HIRE)
        return
    _begin_phase(table, PLAGUE)
    rats = table.board.rats_on(table.on_show())
    for steps in range(table.players):
        plague.strike(table, table.seats[table.seat_after(seat, steps)], rats)
    _go_on_with_plague(table)


def _go_on_with_plague(table: Table) -> None:
    if table.to_act != 0:
        _ask(table, table.to_act, ASK_PLAGUE)
    else:
        _end_round(table)


def _end_round(table: Table) -> None:
    table.start_seat = table.seat_after(table.start_seat)
    period_ends = table.round_in_period() == 2
    if period_ends:
        _pay_out_cathedral(table)
    if table.round == ROUNDS:
        _end_game(table)
        return
    if period_ends:
        _gather_cards(table)
    table.round += 1
    _begin_round(table)


def _pay_out_cathedral(table: Table) -> None:
    payout = cathedral_payout(table.players)
    all_cubes: i64 = 0
    for player in table.seats:
        all_cubes += player.cubes_in(CATHEDRAL)
    each = payout // all_cubes if all_cubes > 0 else 0
    if table.telling:
        table.tell(
            {
                "type": "payout",
                "period": table.period() + 1,
                "payout": payout,
                "cubes": [player.cubes_in(CATHEDRAL) for player in table.seats],
                "each": each,
            }
        )
    for player in table.seats:
        cubes = player.cubes_in(CATHEDRAL)
        if cubes > 0:
            player.placed = packed.put(player.placed, CATHEDRAL, 0)
            player.supply_cubes += cubes
            gain_prestige(table, player, BY_CATHEDRAL, "cathedral", cubes, each)


def _gather_cards(table: Table) -> None:
    table.persons = BLANK
    table.first_draft = 0
    for player in table.seats:
        player.deal = BLANK
        player.plays = BLANK


def _end_game(table: Table) -> None:
    """Ruling: a tie goes to most coins and own cubes, and then the win is shared."""
    table.phase = OVER
    _ask(table, 0, ASK_NOTHING)
    best = table.seats[0]
    for player in table.seats:
        lead = player.prestige - best.prestige
        if lead == 0:
            lead = player.wealth() - best.wealth()
        if lead > 0:
            best = player
            table.winners = 0
        if lead >= 0:
            table.winners |= bits.only(player.seat)
    if table.telling:
        table.tell(
            {
                "type": "over",
                "winners": bits.listed(table.winners),
                "prestige": [player.prestige for player in table.seats],
                "wealth": [player.wealth() for player in table.seats],
            }
        )


def _begin_phase(table: Table, phase: i64) -> None:
    table.phase = phase
    table.lap = 0
    if table.telling:
        table.tell(events.phase(phase))


def _ask(table: Table, seats: i64, decision: i64) -> None:
    table.to_act = seats
    table.forget_steps()
    table.ask(decision)
