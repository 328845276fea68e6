"""The fifteen persons, and hiring them. Their rats are printed values, kept with the `Board`."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.games.notre_dame import packed
from spieltisch.games.notre_dame.box import (
    ALL_SECTORS,
    BROWN_DECK,
    CUBES,
    FRIEND,
    GRAY_DECK,
    MAX_RATS,
    SECTOR_COUNT,
)
from spieltisch.games.notre_dame.choices import (
    ASK_BISHOP,
    ASK_JESTER_FROM,
    ASK_JESTER_TO,
    ASK_MINSTREL_FROM,
    ASK_MINSTREL_PIECES,
    ASK_MINSTREL_TO,
    ASK_REWARD,
    MOVE_CUBES,
    MOVE_FRIEND,
    up_to,
)
from spieltisch.games.notre_dame.gains import (
    gain_coins,
    gain_cubes,
    gain_prestige,
    move_pieces,
    pay_coins,
)
from spieltisch.games.notre_dame.packed import NONE
from spieltisch.games.notre_dame.player import BY_PERSONS, Player
from spieltisch.games.notre_dame.sectors import take_action
from spieltisch.games.notre_dame.table import Table

FEE: Final = 1

# The six brown persons come first, then the three gray ones of each period.
HOSTESS: Final = 0
DOCTOR: Final = 1
MONEY_LENDER: Final = 2
JESTER: Final = 3
MINSTREL: Final = 4
MONK: Final = 5
CITY_GUARD: Final = 6
NIGHT_WATCHMAN: Final = 7
BISHOP: Final = 8
BEGGAR_KING: Final = 9
GUILD_MASTER: Final = 10
ADVOCATE: Final = 11
MAYOR: Final = 12
LADY: Final = 13
CARPENTER: Final = 14
PERSONS: Final[list[str]] = [
    *("hostess", "doctor", "money-lender", "jester", "minstrel", "monk"),
    *("city-guard", "night-watchman", "bishop"),
    *("beggar-king", "guild-master", "advocate"),
    *("mayor", "lady", "carpenter"),
]
PERSON_COUNT: Final = 15
BROWN: Final = (1 << CITY_GUARD) - 1


def hire(table: Table, player: Player, person: i64) -> None:
    player.hired = person
    if table.telling:
        table.tell({"type": "hire", "seat": player.seat, "person": PERSONS[person]})
    pay_coins(table, player, "hire", FEE)
    if person == HOSTESS:
        _award(table, player, 3)
        table.ask(ASK_REWARD, 1)
    elif person == DOCTOR:
        pass  # The plague looks at who was hired.
    elif person == MONEY_LENDER:
        gain_coins(table, player, "money-lender", 2)
        _award(table, player, 1)
    elif person == JESTER:
        table.ask(ASK_JESTER_FROM)
    elif person == MINSTREL:
        table.ask(ASK_MINSTREL_FROM)
    elif person == MONK:
        gain_cubes(table, player, "monk", 2)
        _award(table, player, 1)
    elif person == CITY_GUARD:
        placed = CUBES - player.cubes - player.supply_cubes
        _award(table, player, placed if player.friend == NONE else placed + 1)
    elif person == NIGHT_WATCHMAN:
        _award(table, player, SECTOR_COUNT - bits.count(player.sectors_with(1)))
    elif person == BISHOP:
        table.ask(ASK_BISHOP)
    elif person == BEGGAR_KING:
        _award(table, player, MAX_RATS - player.rats)
    elif person == GUILD_MASTER:
        _award(table, player, bits.count(player.sectors_with(2)), each=2)
    elif person == ADVOCATE:
        _award(table, player, bits.count(player.messages) // 2, each=3)
    elif person == MAYOR:
        _award(table, player, bits.count(player.sectors_with(3)), each=3)
    elif person == LADY:
        _award(table, player, player.most_pieces(ALL_SECTORS))
    elif person == CARPENTER:
        _award(table, player, bits.count(player.sectors_with(1)))


def _award(table: Table, player: Player, count: i64, each: i64 = 1) -> None:
    gain_prestige(table, player, BY_PERSONS, PERSONS[player.hired], count, each)


def jester_pieces(player: Player) -> i64:
    return player.places_with_a_cube() | (0 if player.friend == NONE else bits.only(FRIEND))


def jester_picks(table: Table, player: Player, piece: i64) -> None:
    table.with_friend = piece == FRIEND
    table.origin = player.friend if table.with_friend else piece
    table.ask(ASK_JESTER_TO, 0 if table.with_friend else 1)


def jester_moves(table: Table, player: Player, sector: i64) -> None:
    move_pieces(table, player, table.origin, sector, table.amount, table.with_friend)
    take_action(table, player, sector)


def minstrel_visits(table: Table, player: Player, sector: i64) -> None:
    table.origin = sector
    if player.pieces_in(sector) > 1:
        table.ask(ASK_MINSTREL_PIECES)
    else:
        minstrel_picks(table, MOVE_FRIEND if player.friend == sector else MOVE_CUBES)


def offer_minstrel_pieces(table: Table, player: Player, actions: ActionSet) -> None:
    cubes = player.cubes_in(table.origin)
    actions.add_each(MOVE_CUBES, up_to(3, cubes))
    if player.friend == table.origin:
        actions.add_each(MOVE_FRIEND, up_to(3, cubes + 1))


def minstrel_picks(table: Table, action: i64) -> None:
    table.with_friend = action >= MOVE_FRIEND
    cubes = action - MOVE_FRIEND if table.with_friend else action - MOVE_CUBES + 1
    table.ask(ASK_MINSTREL_TO, cubes)


def minstrel_moves(table: Table, player: Player, sector: i64) -> None:
    move_pieces(table, player, table.origin, sector, table.amount, table.with_friend)


def bishop_sectors(player: Player) -> i64:
    return ALL_SECTORS & ~player.sectors_with(1) if player.supply_cubes > 0 else 0


def coming(table: Table) -> i64:
    """The persons still in this period's two decks."""
    gray: i64 = 0b111 << (CITY_GUARD + 3 * table.period())
    return (BROWN | gray) & ~packed.members(table.persons, 0, table.first_place() + 3)


def show(table: Table) -> None:
    """Two brown persons and a gray one. A position may have named some already."""
    for place in range(table.first_place(), table.first_place() + 3):
        if packed.get(table.persons, place) == NONE:
            if bits.count(table.on_show() & BROWN) < 2:
                person = table.draw(BROWN_DECK, coming(table) & BROWN)
            else:
                person = table.draw(GRAY_DECK, coming(table) & ~BROWN)
            table.persons = packed.put(table.persons, place, person)


def names(table: Table, start: i64, stop: i64) -> list[str]:
    return [PERSONS[person] for person in packed.listed(table.persons, start, stop)]
