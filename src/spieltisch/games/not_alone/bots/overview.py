"""What the critic is shown of a state: everything, as one row for the table and each Hunted.

It sees every secret, so a bot may only ask it about samples.
"""

from typing import Final, cast

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.features import Features
from spieltisch.engine.rng import Rng
from ..rules import board, effects, samples, steps, verbs
from ..rules.observation import KINDS, first_cards
from ..rules.player import CREATURE, Player
from ..rules.state import GameState
from .features import PLACES, SEATS, up_to

STAY: Final = -1
"""In place of an action: the state as it is."""

# A row begins with numbers that are no inputs.
HUNTED_COUNT: Final = 0
RESCUE_LEFT: Final = 1
ASSIMILATION_LEFT: Final = 2
IS_OVER: Final = 3
CREATURE_WON: Final = 4
TABLE: Final = 5
HUNTED: Final = TABLE + 228
HUNTED_WIDTH: Final = 107
WIDTH: Final = HUNTED + SEATS * HUNTED_WIDTH

_HUNT: Final[i64] = verbs.HUNT.adjoining
_SURVIVAL: Final[i64] = verbs.SURVIVAL.adjoining
_ANY: Final = Rng()


def rows_after(states: list[GameState], seats: list[int], actions: list[int]) -> bytearray:
    """Of each state after an action, at the next real choice. The states stay as they are."""
    rows: list[bytearray] = []
    offered = ActionSet()
    state = GameState()
    for index in range(len(states)):
        if state.players == states[index].players:
            states[index].copy_to(state)
        else:
            state = cast(GameState, states[index].clone())
        state.draws = states[index].draws.copy()
        if actions[index] != STAY:
            state.act(seats[index], actions[index])
        _skip_forced(state, offered)
        rows.append(_row(state))
    return bytearray().join(rows)


def _skip_forced(state: GameState, offered: ActionSet) -> None:
    while state.to_act != 0:
        seat = bits.lowest(state.to_act)
        offered.clear()
        state.offer(seat, offered)
        if offered.size() > 1:
            return
        state.act(seat, offered.pick(_ANY))


def _row(state: GameState) -> bytearray:
    out = Features(WIDTH)
    out.number(state.players - 1)
    out.number(max(state.rescue_left, 0))
    out.number(max(state.assimilation_left, 0))
    out.flag(state.to_act == 0)
    out.flag(bits.has(state.winners, CREATURE))
    if state.to_act != 0:
        _tracks(state, out)
        _round(state, out)
        _decks(state, out)
        assert out.filled == HUNTED
        for seat in range(1, state.players):
            _holdings(state, state.seats[seat], out)
            _prospects(state, state.seats[seat], out)
            assert out.filled == HUNTED + seat * HUNTED_WIDTH
    return out.values


def _tracks(state: GameState, out: Features) -> None:
    up_to(state.players - 2, SEATS - 1, out)
    up_to(state.rescue_left - 1, 17, out)
    up_to((state.rescue_left - 17) // 2, 6, out)
    up_to(state.assimilation_left - 1, 11, out)
    up_to((state.assimilation_left - 11) // 2, 6, out)
    out.flag(bits.has(state.artemia_spaces, 2))
    out.flag(bits.has(state.artemia_spaces << 1, state.rescue_left))
    out.flag(bits.has(state.artemia_spaces << 2, state.rescue_left))
    out.flag(state.expert)
    up_to(state.max_will - 2, 2, out)
    out.flag(state.beach_marker)
    out.members(state.in_reserve >> board.SWAMP, 5)


def _round(state: GameState, out: Features) -> None:
    asked = state.seats[bits.lowest(state.to_act)]
    out.one_of(KINDS.get(asked.question.kind, -1), len(KINDS))
    out.one_of(state.step, steps.OVER)
    up_to(state.target_size(), 2, out)
    up_to(state.artemia_size(), 2, out)
    out.flag(state.under(effects.HIDDEN_DISCARDS))
    up_to(state.creature().allowance, 2, out)
    _places(state.creature_token, out)
    _places(state.target_token | state.artemia_token, out)
    out.flag(bits.has(state.spent, board.BEACH))
    out.flag(bits.has(state.spent, board.WRECK))
    usable: i64 = 0
    caught = False
    for seat in range(1, state.players):
        player = state.seats[seat]
        usable |= _usable(state, player)
        caught = caught or player.caught or _to_meet(state, player, steps.MEET_CREATURE) != 0
    usable &= ~state.spent
    out.flag(caught and state.step <= steps.ASSIMILATE)
    out.flag(bits.has(usable, board.WRECK))
    out.flag(bits.has(usable, board.BEACH) and state.beach_marker)
    out.flag(bits.has(usable, board.BEACH) and not state.beach_marker)


def _decks(state: GameState, out: Features) -> None:
    first_cards(state.hunt_effects(), _HUNT, out)
    first_cards(state.creature().cards, _HUNT, out)
    first_cards(state.hunt_deck.top(), _HUNT, out)
    first_cards(state.hunt_deck.stock, _HUNT, out)
    up_to(bits.count(state.survival_deck.stock) // 3, 4, out)


def _holdings(state: GameState, player: Player, out: Features) -> None:
    # Hunt cards have Places sealed from the hand, to be discarded.
    lost = player.sealed & player.hand
    up_to(player.will, 4, out)
    up_to(bits.count(player.hand & ~lost), 7, out)
    up_to(bits.count(player.discards | lost), 6, out)
    _places(player.hand & ~lost, out)
    _places(player.discards | lost, out)
    _places(player.laid, out)
    first_cards(player.cards | player.drawn, _SURVIVAL, out)
    up_to(bits.count(player.cards), 3, out)
    out.flag(player.lays_two == board.RIVER)
    out.flag(player.lays_two == board.ARTEFACT)
    out.flag(player.resisted)
    out.flag(player.caught)
    out.flag(player.allowance == 0)
    out.flag(bits.has(state.anticipated, player.seat))
    out.flag(state.last_named() is player)
    is_asked = bits.has(state.to_act, player.seat)
    out.flag(is_asked)
    out.flag(bits.lowest(state.to_act) == player.seat)
    up_to(player.picks_left - 1 if is_asked else 0, 3, out)


def _prospects(state: GameState, player: Player, out: Features) -> None:
    """What is still to happen to a Hunted in this round."""
    places = _whereabouts(state, player)
    hunters = _to_meet(state, player, steps.MEET_CREATURE)
    _places(_usable(state, player), out)
    up_to(bits.count(places), 2, out)
    up_to(bits.count(hunters), 2, out)
    out.flag(bits.has(hunters, board.LAIR))
    out.flag(_to_meet(state, player, steps.MEET_TARGET) != 0)
    out.flag(_to_meet(state, player, steps.MEET_ARTEMIA) != 0)
    is_early = state.step <= steps.RECKONING_WINDOW
    out.flag(is_early and places & board.adjacent(state.catching_tokens()) != 0)
    out.flag(is_early and places & board.adjacent(state.artemia_token) != 0)
    out.flag(player.spared_step != 0)
    _places(player.sealed & player.laid, out)


def _whereabouts(state: GameState, player: Player) -> i64:
    if samples.is_revealed(state):
        return player.locations()
    return player.sealed if state.step == steps.RIVER and player.sealed != 0 else player.laid


def _to_meet(state: GameState, player: Player, step: i64) -> i64:
    """The places under a step's token where the seat is still to suffer it."""
    token = state.catching_tokens()
    if step != steps.MEET_CREATURE:
        token = state.target_token if step == steps.MEET_TARGET else state.artemia_token
    places = _still_due(state, player, step)
    if state.step == step and state.visitor == player.seat and state.stage == 1:
        places |= bits.only(state.visited_place())  # Dodge or Detector is on offer.
    return places & token


def _usable(state: GameState, player: Player) -> i64:
    """The places whose power the seat may still use, as far as the tokens tell."""
    if state.creature_token == 0:
        return 0
    places = _still_due(state, player, steps.MEET_FREE) & ~state.target_token
    places |= _still_due(state, player, steps.MEET_TARGET) & state.target_token
    places &= ~(state.catching_tokens() | state.artemia_token | state.ineffective())
    if bits.has(state.to_act, player.seat) and player.question.kind == "use":
        places |= bits.only(state.visited_place())
    return places


def _still_due(state: GameState, player: Player, step: i64) -> i64:
    if state.step < step or (state.step == step and state.visitor < player.seat):
        if samples.is_revealed(state):
            return player.locations_of(state.still_to_meet(player))
        return _whereabouts(state, player)
    return state.unvisited if state.step == step and state.visitor == player.seat else 0


def _places(places: i64, out: Features) -> None:
    out.members(places >> 1, PLACES)
