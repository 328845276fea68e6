"""The state as JSON. docs/notre-dame-data.md explains each key."""

from collections.abc import Container

from spieltisch.engine import bits
from spieltisch.engine.history import Json
from spieltisch.games.notre_dame.rules import (
    cards,
    carriage,
    packed,
    persons,
    plague,
    sectors,
    verbs,
)
from spieltisch.games.notre_dame.rules.box import (
    CARDS,
    CATHEDRAL,
    MARKETS,
    MESSAGES,
    SECTORS,
    cathedral_payout,
    home_borough,
    markets_of,
    named,
)
from spieltisch.games.notre_dame.rules.packed import NONE
from spieltisch.games.notre_dame.rules.persons import PERSONS
from spieltisch.games.notre_dame.rules.player import ACCOUNTS, Player
from spieltisch.games.notre_dame.rules.state import GameState

_SECRETS = ("offer", "hand", "used", "passed", "discarded")


def view(state: GameState, known_seats: Container[int]) -> Json:
    board, first = state.board, state.first_place()
    rats = board.rats_on(state.on_show())
    return {
        "round": state.round,
        "period": state.period() + 1,
        "phase": verbs.PHASES[state.phase],
        "decision": _decision(state),
        "start_seat": state.start_seat,
        "supply_coins": state.supply_coins,
        "persons": persons.names(state, first, first + 3),
        "past_persons": persons.names(state, 0, first),
        "coming_persons": named(PERSONS, persons.coming(state)),
        "person_rats": dict(zip(PERSONS, board.person_rats, strict=True)),
        "plague_rats": rats,
        "payout": cathedral_payout(state.players),
        "boroughs": board.boroughs,
        "streets": [street.copy() for street in board.streets],
        "stand_ins": {"rats": board.stand_in_rats, "streets": board.stand_in_streets},
        "messages": carriage.messages_on_board(state),
        "winners": bits.listed(state.winners),
        "seats": [
            _holdings(state, player, rats)
            | _open_cards(state, player)
            | (_secrets(state, player) if player.seat in known_seats else dict.fromkeys(_SECRETS))
            for player in state.seats
        ],
    }


def _decision(state: GameState) -> Json | None:
    if state.decision == verbs.ASK_NOTHING:
        return None
    seats = bits.listed(state.to_act)
    kind = verbs.DECISIONS[state.decision]
    return {"kind": kind, "seats": seats, **_context(state, kind, state.seats[seats[0]])}


def _context(state: GameState, kind: str, player: Player) -> Json:
    match kind:
        case "keep":
            return {"pick": state.lap + 1}
        case "play":
            return {"turn": state.lap + 1}
        case "fetch":
            return {"to": CARDS[state.target], "coins": state.amount}
        case "drive":
            return {"streets": state.amount}
        case "message":
            message = MESSAGES[state.message_at(player.carriage)]
            return {"market": MARKETS[player.carriage], "message": message}
        case "reward":
            return {"source": sectors.reward_source(state), "left": state.amount}
        case "minstrel-pieces":
            return {"from": CARDS[state.origin]}
        case "jester-to" | "minstrel-to":
            return {"from": CARDS[state.origin], "cubes": state.amount, "friend": state.with_friend}
    return {}


def _holdings(state: GameState, player: Player, rats: int) -> Json:
    return {
        "borough": home_borough(state.players, player.seat),
        "cubes": player.cubes,
        "supply_cubes": player.supply_cubes,
        "coins": player.coins,
        "prestige": player.prestige,
        "rats": player.rats,
        "cathedral": player.cubes_in(CATHEDRAL),
        "sectors": {name: player.cubes_in(sector) for sector, name in enumerate(SECTORS)},
        "friend": None if player.friend == NONE else SECTORS[player.friend],
        "pieces": {name: player.pieces_in(sector) for sector, name in enumerate(SECTORS)},
        "park_bonus": player.park_bonus(),
        "rats_change": plague.rats_change(player, rats),
        "carriage": MARKETS[player.carriage],
        "messages": named(MARKETS, player.messages),
        "open_colours": [
            colour
            for colour in range(state.board.boroughs)
            if state.messages & markets_of(colour) and carriage.may_take(state, player, colour)
        ],
        "prestige_sources": _prestige_sources(player),
        "hired": None if player.hired == NONE else PERSONS[player.hired],
    }


def _prestige_sources(player: Player) -> dict[str, int]:
    sources = {name: player.booked(account) for account, name in enumerate(ACCOUNTS)}
    sources["plague"] = -player.lost_to_plague
    sources["start"] = player.prestige - sum(sources.values())
    return sources


def _open_cards(state: GameState, player: Player) -> Json:
    """The cards played, and what the backs of the others show."""
    seat, choosing = player.seat, _is_choosing(state, player)
    return {
        "played": [
            {"card": _card(state, player, slot), "colour": state.seat_before(seat, slot)}
            for slot in _played_slots(state, player)
        ],
        "offer_count": 3 - state.lap if choosing else 0,
        "hand_count": bits.count(player.held),
        "used_count": len(packed.listed(player.deal, 0, state.first_place())),
        "offer_colour": state.seat_before(seat, state.lap) if choosing else None,
        "hand_colours": [state.seat_before(seat, slot) for slot in bits.listed(player.held)],
    }


def _secrets(state: GameState, player: Player) -> Json:
    seat, held = player.seat, bits.listed(player.held)
    picks = held if state.phase == verbs.DRAFT else [0, 1]
    played = _played_slots(state, player)
    unplayed = {0, 1, 2}.difference(played) if len(played) == 2 else ()
    offer = cards.packet(state, seat, state.lap) if _is_choosing(state, player) else 0
    return {
        "offer": named(CARDS, offer),
        "hand": [_card(state, player, slot) for slot in held],
        "used": named(CARDS, packed.members(player.deal, 0, state.first_place())),
        "passed": [
            named(CARDS, cards.packet(state, state.seat_after(seat), pick + 1)) for pick in picks
        ],
        "discarded": [_card(state, player, slot) for slot in unplayed],
    }


def _is_choosing(state: GameState, player: Player) -> bool:
    return state.phase == verbs.DRAFT and bits.has(state.to_act, player.seat)


def _played_slots(state: GameState, player: Player) -> list[int]:
    first = 2 * state.round_in_period()
    return packed.listed(player.plays, first, first + 2)


def _card(state: GameState, player: Player, slot: int) -> str:
    return CARDS[cards.card_in(state, player.seat, slot)]
