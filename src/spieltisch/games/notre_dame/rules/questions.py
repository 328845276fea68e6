"""For each decision: the actions on offer, and the rule that carries out the answer."""

from mypy_extensions import i64

from spieltisch.engine.actions import ActionSet
from spieltisch.games.notre_dame.rules import cards, carriage, events, persons, plague, sectors
from spieltisch.games.notre_dame.rules.box import CATHEDRAL, GENERAL_SUPPLY
from spieltisch.games.notre_dame.rules.player import Player
from spieltisch.games.notre_dame.rules.state import GameState
from spieltisch.games.notre_dame.rules.verbs import (
    ASK_BISHOP,
    ASK_DONATE,
    ASK_DRIVE,
    ASK_FETCH,
    ASK_FRIEND,
    ASK_HIRE,
    ASK_JESTER_FROM,
    ASK_JESTER_TO,
    ASK_KEEP,
    ASK_MESSAGE,
    ASK_MINSTREL_FROM,
    ASK_MINSTREL_PIECES,
    ASK_MINSTREL_TO,
    ASK_PLAGUE,
    ASK_PLAY,
    ASK_REWARD,
    DONATE,
    DRIVE,
    FROM,
    HIRE,
    KEEP,
    PASS,
    PLAY,
    RETURN,
    TAKE,
    TAKE_MESSAGE,
    TO,
)


def offer(state: GameState, player: Player, actions: ActionSet) -> None:
    decision = state.decision
    if decision == ASK_KEEP:
        actions.add_each(KEEP, cards.packet(state, player.seat, state.lap))
    elif decision == ASK_PLAY:
        actions.add_each(PLAY, cards.hand(state, player))
    elif decision == ASK_FETCH:
        _or_pass(actions, FROM, sectors.spare_cubes(player, state.target))
    elif decision == ASK_DONATE:
        _or_pass(actions, DONATE, sectors.donations(player))
    elif decision == ASK_FRIEND:
        actions.add_each(TO, sectors.sectors_besides(player.friend))
    elif decision == ASK_DRIVE:
        actions.add_each(DRIVE, carriage.destinations(state, player))
    elif decision == ASK_MESSAGE:
        actions.add(TAKE_MESSAGE)
        actions.add(PASS)
    elif decision == ASK_REWARD:
        actions.add_each(TAKE, sectors.rewards(player))
    elif decision == ASK_HIRE:
        _or_pass(actions, HIRE, state.on_show() if player.coins >= persons.FEE else 0)
    elif decision == ASK_JESTER_FROM:
        _or_pass(actions, FROM, persons.jester_pieces(player))
    elif decision == ASK_JESTER_TO:
        actions.add_each(TO, sectors.sectors_besides(state.origin))
    elif decision == ASK_MINSTREL_FROM:
        _or_pass(actions, FROM, player.sectors_with(1))
    elif decision == ASK_MINSTREL_PIECES:
        persons.offer_minstrel_pieces(state, player, actions)
    elif decision == ASK_MINSTREL_TO:
        actions.add_each(TO, sectors.sectors_besides(state.origin))
    elif decision == ASK_BISHOP:
        _or_pass(actions, TO, persons.bishop_sectors(player))
    elif decision == ASK_PLAGUE:
        actions.add_each(RETURN, plague.stricken_sectors(player))


def answer(state: GameState, player: Player, decision: i64, action: i64) -> None:
    """A rule that needs a further choice asks for it with `state.ask`."""
    if action == PASS:
        if state.telling:
            state.tell(events.pass_(player.seat, decision))
    elif decision == ASK_KEEP:
        cards.keep(state, player, state.lap, action - KEEP)
    elif decision == ASK_PLAY:
        cards.play(state, player, action - PLAY)
        sectors.carry_out(state, player, action - PLAY)
    elif decision == ASK_FETCH:
        sectors.place_cube(state, player, action - FROM, state.target, state.amount)
    elif decision == ASK_DONATE:
        sectors.send_cube(state, player, CATHEDRAL, action - DONATE + 1)
    elif decision == ASK_FRIEND:
        sectors.move_friend(state, player, action - TO)
    elif decision == ASK_DRIVE:
        carriage.drive(state, player, action - DRIVE)
    elif decision == ASK_MESSAGE:
        carriage.take_message(state, player)
    elif decision == ASK_REWARD:
        sectors.take_reward(state, player, action - TAKE)
    elif decision == ASK_HIRE:
        persons.hire(state, player, action - HIRE)
    elif decision == ASK_JESTER_FROM:
        persons.jester_picks(state, player, action - FROM)
    elif decision == ASK_JESTER_TO:
        persons.jester_moves(state, player, action - TO)
    elif decision == ASK_MINSTREL_FROM:
        persons.minstrel_visits(state, player, action - FROM)
    elif decision == ASK_MINSTREL_PIECES:
        persons.minstrel_picks(state, action)
    elif decision == ASK_MINSTREL_TO:
        persons.minstrel_moves(state, player, action - TO)
    elif decision == ASK_BISHOP:
        sectors.place_cube(state, player, GENERAL_SUPPLY, action - TO, 0)
    elif decision == ASK_PLAGUE:
        plague.return_cube(state, player, action - RETURN)


def _or_pass(actions: ActionSet, verb: i64, arguments: i64) -> None:
    actions.add_each(verb, arguments)
    actions.add(PASS)
