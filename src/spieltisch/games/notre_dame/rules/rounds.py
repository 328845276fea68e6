"""The course of a game, from top to bottom: persons, draft, actions, hiring, plague."""

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.verbs import NO_CARD
from . import box, cards, carriage, packed, persons, plague
from .box import CATHEDRAL
from .gains import gain_prestige
from .packed import BLANK
from .player import BY_CATHEDRAL
from .state import NO_QUESTION, GameState, Question


def begin_game(state: GameState) -> None:
    if not state.messages_dealt:
        carriage.deal_messages(state)
    if state.telling:
        messages = carriage.messages_on_board(state)
        prestige = [player.prestige for player in state.seats]
        state.tell({"type": "start", "messages": messages, "prestige": prestige})
    _begin_round(state)


def after_answer(state: GameState, seat: i64) -> None:
    """A seat has nothing more to decide for now. Runs on to the next decision."""
    state.to_act &= ~bits.only(seat)
    if state.phase == box.DRAFT:
        _go_on_drafting(state)
    elif state.phase == box.ACTIONS:
        _go_on_playing(state, state.seat_after(seat))
    elif state.phase == box.HIRING:
        _go_on_hiring(state, state.seat_after(seat))
    else:
        _go_on_with_plague(state)


def _begin_round(state: GameState) -> None:
    state.phase = box.DRAFT
    state.lap = 0
    persons.show(state)
    if state.telling:
        shown = persons.names(state, state.first_place(), state.first_place() + 3)
        state.tell({
            "type": "round", "round": state.round, "period": state.period() + 1,
            "start_seat": state.start_seat, "persons": shown,
            "rats": state.board.rats_on(state.on_show()),
        })  # fmt: skip
    for player in state.seats:
        player.hired = NO_CARD
        cards.draw_three(state, player)
    _ask(state, state.everyone(), cards.KEEP_CARD)


def _go_on_drafting(state: GameState) -> None:
    """Cards change hands only when all have chosen."""
    if state.to_act != 0:
        _ask(state, state.to_act, cards.KEEP_CARD)
        return
    state.unveil()
    if state.lap == 0:
        state.lap = 1
        if state.telling:
            for seat in range(state.players):
                cards.tell_received(state, seat)
        _ask(state, state.everyone(), cards.KEEP_CARD)
    else:
        for player in state.seats:
            cards.keep(state, player, 2, cards.card_in(state, player.seat, 2))
        _begin_phase(state, box.ACTIONS)
        _ask(state, bits.only(state.start_seat), cards.PLAY_CARD)


def _go_on_playing(state: GameState, seat: i64) -> None:
    if seat == state.start_seat:
        state.lap += 1
    if state.lap < 2:
        _ask(state, bits.only(seat), cards.PLAY_CARD)
    else:
        _begin_phase(state, box.HIRING)
        _ask(state, bits.only(seat), persons.HIRE_PERSON)


def _go_on_hiring(state: GameState, seat: i64) -> None:
    if seat != state.start_seat:
        _ask(state, bits.only(seat), persons.HIRE_PERSON)
        return
    _begin_phase(state, box.PLAGUE)
    rats = state.board.rats_on(state.on_show())
    for steps in range(state.players):
        plague.strike(state, state.seats[state.seat_after(seat, steps)], rats)
    _go_on_with_plague(state)


def _go_on_with_plague(state: GameState) -> None:
    if state.to_act != 0:
        _ask(state, state.to_act, plague.LOSE_CUBE)
    else:
        _end_round(state)


def _end_round(state: GameState) -> None:
    state.start_seat = state.seat_after(state.start_seat)
    period_ends = state.round_in_period() == 2
    if period_ends:
        _pay_out_cathedral(state)
    if state.round == box.ROUNDS:
        _end_game(state)
        return
    if period_ends:
        _gather_cards(state)
    state.round += 1
    _begin_round(state)


def _pay_out_cathedral(state: GameState) -> None:
    payout = state.payout
    all_cubes: i64 = 0
    for player in state.seats:
        all_cubes += player.cubes_in(CATHEDRAL)
    each = payout // all_cubes if all_cubes > 0 else 0
    if state.telling:
        period, held = state.period() + 1, [player.cubes_in(CATHEDRAL) for player in state.seats]
        state.tell(
            {"type": "payout", "period": period, "payout": payout, "cubes": held, "each": each}
        )
    for player in state.seats:
        cubes = player.cubes_in(CATHEDRAL)
        if cubes > 0:
            player.placed = packed.put(player.placed, CATHEDRAL, 0)
            player.supply_cubes += cubes
            gain_prestige(state, player, BY_CATHEDRAL, "cathedral", cubes, each)


def _gather_cards(state: GameState) -> None:
    state.persons = 0
    state.first_draft = 0
    for player in state.seats:
        player.deal = BLANK
        player.plays = BLANK


def _end_game(state: GameState) -> None:
    """Ruling: a tie goes to most coins and own cubes, and then the win is shared."""
    state.phase = box.OVER
    _ask(state, 0, NO_QUESTION)
    best = state.seats[0]
    for player in state.seats:
        lead = player.prestige - best.prestige
        if lead == 0:
            lead = player.wealth() - best.wealth()
        if lead > 0:
            best = player
            state.winners = 0
        if lead >= 0:
            state.winners |= bits.only(player.seat)
    if state.telling:
        winners, prestige = bits.listed(state.winners), [each.prestige for each in state.seats]
        wealth = [each.wealth() for each in state.seats]
        state.tell({"type": "over", "winners": winners, "prestige": prestige, "wealth": wealth})


def _begin_phase(state: GameState, phase: i64) -> None:
    state.phase = phase
    state.lap = 0
    if state.telling:
        state.tell({"type": "phase", "phase": box.PHASES[phase]})


def _ask(state: GameState, seats: i64, question: Question) -> None:
    state.to_act = seats
    state.forget_steps()
    state.ask(question)
