"""The table as JSON. docs/notre-dame-data.md explains each key."""

from collections.abc import Container

from spieltisch.engine import bits
from spieltisch.engine.history import Json
from spieltisch.games.notre_dame.rules import cards, carriage, packed, persons, plague, sectors
from spieltisch.games.notre_dame.rules import verbs as choices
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
from spieltisch.games.notre_dame.rules.state import Table

_SECRETS = ("offer", "hand", "used", "passed", "discarded")


def view(table: Table, known_seats: Container[int]) -> Json:
    board, first = table.board, table.first_place()
    rats = board.rats_on(table.on_show())
    return {
        "round": table.round,
        "period": table.period() + 1,
        "phase": choices.PHASES[table.phase],
        "decision": _decision(table),
        "start_seat": table.start_seat,
        "supply_coins": table.supply_coins,
        "persons": persons.names(table, first, first + 3),
        "past_persons": persons.names(table, 0, first),
        "coming_persons": named(PERSONS, persons.coming(table)),
        "person_rats": dict(zip(PERSONS, board.person_rats, strict=True)),
        "plague_rats": rats,
        "payout": cathedral_payout(table.players),
        "boroughs": board.boroughs,
        "streets": [street.copy() for street in board.streets],
        "stand_ins": {"rats": board.stand_in_rats, "streets": board.stand_in_streets},
        "messages": carriage.messages_on_board(table),
        "winners": bits.listed(table.winners),
        "seats": [
            _holdings(table, player, rats)
            | _open_cards(table, player)
            | (_secrets(table, player) if player.seat in known_seats else dict.fromkeys(_SECRETS))
            for player in table.seats
        ],
    }


def _decision(table: Table) -> Json | None:
    if table.decision == choices.ASK_NOTHING:
        return None
    seats = bits.listed(table.to_act)
    kind = choices.DECISIONS[table.decision]
    return {"kind": kind, "seats": seats, **_context(table, kind, table.seats[seats[0]])}


def _context(table: Table, kind: str, player: Player) -> Json:
    match kind:
        case "keep":
            return {"pick": table.lap + 1}
        case "play":
            return {"turn": table.lap + 1}
        case "fetch":
            return {"to": CARDS[table.target], "coins": table.amount}
        case "drive":
            return {"streets": table.amount}
        case "message":
            message = MESSAGES[table.message_at(player.carriage)]
            return {"market": MARKETS[player.carriage], "message": message}
        case "reward":
            return {"source": sectors.reward_source(table), "left": table.amount}
        case "minstrel-pieces":
            return {"from": CARDS[table.origin]}
        case "jester-to" | "minstrel-to":
            return {"from": CARDS[table.origin], "cubes": table.amount, "friend": table.with_friend}
    return {}


def _holdings(table: Table, player: Player, rats: int) -> Json:
    return {
        "borough": home_borough(table.players, player.seat),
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
            for colour in range(table.board.boroughs)
            if table.messages & markets_of(colour) and carriage.may_take(table, player, colour)
        ],
        "prestige_sources": _prestige_sources(player),
        "hired": None if player.hired == NONE else PERSONS[player.hired],
    }


def _prestige_sources(player: Player) -> dict[str, int]:
    sources = {name: player.booked(account) for account, name in enumerate(ACCOUNTS)}
    sources["plague"] = -player.lost_to_plague
    sources["start"] = player.prestige - sum(sources.values())
    return sources


def _open_cards(table: Table, player: Player) -> Json:
    """The cards played, and what the backs of the others show."""
    seat, choosing = player.seat, _is_choosing(table, player)
    return {
        "played": [
            {"card": _card(table, player, slot), "colour": table.seat_before(seat, slot)}
            for slot in _played_slots(table, player)
        ],
        "offer_count": 3 - table.lap if choosing else 0,
        "hand_count": bits.count(player.held),
        "used_count": len(packed.listed(player.deal, 0, table.first_place())),
        "offer_colour": table.seat_before(seat, table.lap) if choosing else None,
        "hand_colours": [table.seat_before(seat, slot) for slot in bits.listed(player.held)],
    }


def _secrets(table: Table, player: Player) -> Json:
    seat, held = player.seat, bits.listed(player.held)
    picks = held if table.phase == choices.DRAFT else [0, 1]
    played = _played_slots(table, player)
    unplayed = {0, 1, 2}.difference(played) if len(played) == 2 else ()
    offer = cards.packet(table, seat, table.lap) if _is_choosing(table, player) else 0
    return {
        "offer": named(CARDS, offer),
        "hand": [_card(table, player, slot) for slot in held],
        "used": named(CARDS, packed.members(player.deal, 0, table.first_place())),
        "passed": [
            named(CARDS, cards.packet(table, table.seat_after(seat), pick + 1)) for pick in picks
        ],
        "discarded": [_card(table, player, slot) for slot in unplayed],
    }


def _is_choosing(table: Table, player: Player) -> bool:
    return table.phase == choices.DRAFT and bits.has(table.to_act, player.seat)


def _played_slots(table: Table, player: Player) -> list[int]:
    first = 2 * table.round_in_period()
    return packed.listed(player.plays, first, first + 2)


def _card(table: Table, player: Player, slot: int) -> str:
    return CARDS[cards.card_in(table, player.seat, slot)]
