"""The persons, and hiring them."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.games.notre_dame.rules import events, packed
from spieltisch.games.notre_dame.rules.box import (
    ALL_SECTORS,
    BROWN_DECK,
    CUBES,
    FRIEND,
    GRAY_DECK,
    MAX_RATS,
    SECTOR_COUNT,
)
from spieltisch.games.notre_dame.rules.gains import (
    gain_coins,
    gain_cubes,
    gain_prestige,
    move_pieces,
    pay_coins,
)
from spieltisch.games.notre_dame.rules.packed import NONE
from spieltisch.games.notre_dame.rules.player import BY_PERSONS, Player
from spieltisch.games.notre_dame.rules.sectors import take_action
from spieltisch.games.notre_dame.rules.state import GameState
from spieltisch.games.notre_dame.rules.verbs import (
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

FEE: Final = 1


class Person:
    id = ""
    german = ""

    def serve(self, state: GameState, player: Player) -> None:
        raise NotImplementedError

    def award(self, state: GameState, player: Player, count: i64, each: i64 = 1) -> None:
        gain_prestige(state, player, BY_PERSONS, self.id, count, each)


class Hostess(Person):
    id = "hostess"
    german = "Wirtin"

    def serve(self, state: GameState, player: Player) -> None:
        self.award(state, player, 3)
        state.ask(ASK_REWARD, 1)


class Doctor(Person):
    id = "doctor"
    german = "Medikus"

    def serve(self, state: GameState, player: Player) -> None:
        """Nothing yet: the plague looks at who hired him."""


class MoneyLender(Person):
    id = "money-lender"
    german = "Geldverleiher"

    def serve(self, state: GameState, player: Player) -> None:
        gain_coins(state, player, self.id, 2)
        self.award(state, player, 1)


class Jester(Person):
    id = "jester"
    german = "Gaukler"

    def serve(self, state: GameState, player: Player) -> None:
        state.ask(ASK_JESTER_FROM)


def jester_pieces(player: Player) -> i64:
    return player.places_with_a_cube() | (0 if player.friend == NONE else bits.only(FRIEND))


def jester_picks(state: GameState, player: Player, piece: i64) -> None:
    state.with_friend = piece == FRIEND
    state.origin = player.friend if state.with_friend else piece
    state.ask(ASK_JESTER_TO, 0 if state.with_friend else 1)


def jester_moves(state: GameState, player: Player, sector: i64) -> None:
    move_pieces(state, player, state.origin, sector, state.amount, state.with_friend)
    take_action(state, player, sector)


class Minstrel(Person):
    id = "minstrel"
    german = "Minnesänger"

    def serve(self, state: GameState, player: Player) -> None:
        state.ask(ASK_MINSTREL_FROM)


def minstrel_visits(state: GameState, player: Player, sector: i64) -> None:
    state.origin = sector
    if player.pieces_in(sector) > 1:
        state.ask(ASK_MINSTREL_PIECES)
    else:
        minstrel_picks(state, MOVE_FRIEND if player.friend == sector else MOVE_CUBES)


def offer_minstrel_pieces(state: GameState, player: Player, actions: ActionSet) -> None:
    cubes = player.cubes_in(state.origin)
    actions.add_each(MOVE_CUBES, up_to(3, cubes))
    if player.friend == state.origin:
        actions.add_each(MOVE_FRIEND, up_to(3, cubes + 1))


def minstrel_picks(state: GameState, action: i64) -> None:
    state.with_friend = action >= MOVE_FRIEND
    cubes = action - MOVE_FRIEND if state.with_friend else action - MOVE_CUBES + 1
    state.ask(ASK_MINSTREL_TO, cubes)


def minstrel_moves(state: GameState, player: Player, sector: i64) -> None:
    move_pieces(state, player, state.origin, sector, state.amount, state.with_friend)


class Monk(Person):
    id = "monk"
    german = "Mönch"

    def serve(self, state: GameState, player: Player) -> None:
        gain_cubes(state, player, self.id, 2)
        self.award(state, player, 1)


class CityGuard(Person):
    id = "city-guard"
    german = "Stadtwache"

    def serve(self, state: GameState, player: Player) -> None:
        cubes = CUBES - player.cubes - player.supply_cubes
        self.award(state, player, cubes if player.friend == NONE else cubes + 1)


class NightWatchman(Person):
    id = "night-watchman"
    german = "Nachtwächter"

    def serve(self, state: GameState, player: Player) -> None:
        self.award(state, player, SECTOR_COUNT - bits.count(player.sectors_with(1)))


class Bishop(Person):
    id = "bishop"
    german = "Bischof"

    def serve(self, state: GameState, player: Player) -> None:
        state.ask(ASK_BISHOP)


def bishop_sectors(player: Player) -> i64:
    return ALL_SECTORS & ~player.sectors_with(1) if player.supply_cubes > 0 else 0


class BeggarKing(Person):
    id = "beggar-king"
    german = "Bettlerkönig"

    def serve(self, state: GameState, player: Player) -> None:
        self.award(state, player, MAX_RATS - player.rats)


class GuildMaster(Person):
    id = "guild-master"
    german = "Zunftmeister"

    def serve(self, state: GameState, player: Player) -> None:
        self.award(state, player, bits.count(player.sectors_with(2)), each=2)


class Advocate(Person):
    id = "advocate"
    german = "Advokat"

    def serve(self, state: GameState, player: Player) -> None:
        self.award(state, player, bits.count(player.messages) // 2, each=3)


class Mayor(Person):
    id = "mayor"
    german = "Bürgermeister"

    def serve(self, state: GameState, player: Player) -> None:
        self.award(state, player, bits.count(player.sectors_with(3)), each=3)


class Lady(Person):
    id = "lady"
    german = "Hofdame"

    def serve(self, state: GameState, player: Player) -> None:
        self.award(state, player, player.most_pieces(ALL_SECTORS))


class Carpenter(Person):
    id = "carpenter"
    german = "Zimmermann"

    def serve(self, state: GameState, player: Player) -> None:
        self.award(state, player, bits.count(player.sectors_with(1)))


PEOPLE: Final[list[Person]] = [
    *(Hostess(), Doctor(), MoneyLender(), Jester(), Minstrel(), Monk()),  # Brown
    *(CityGuard(), NightWatchman(), Bishop()),  # Gray, A
    *(BeggarKing(), GuildMaster(), Advocate()),  # Gray, B
    *(Mayor(), Lady(), Carpenter()),  # Gray, C
]
PERSONS: Final[list[str]] = [person.id for person in PEOPLE]
PERSON_COUNT: Final = 15
DOCTOR: Final[i64] = PERSONS.index(Doctor().id)
BROWN: Final = 0b111111
_GRAY_A: Final = 0b111 << 6


def hire(state: GameState, player: Player, person: i64) -> None:
    player.hired = person
    if state.telling:
        state.tell(events.hire(player.seat, PERSONS[person]))
    pay_coins(state, player, "hire", FEE)
    PEOPLE[person].serve(state, player)


def coming(state: GameState) -> i64:
    """The persons still in this period's two decks."""
    gray: i64 = _GRAY_A << (3 * state.period())
    return (BROWN | gray) & ~packed.members(state.persons, 0, state.first_place() + 3)


def show(state: GameState) -> None:
    """Two brown persons and a gray one. A position may have named some already."""
    for place in range(state.first_place(), state.first_place() + 3):
        if packed.get(state.persons, place) == NONE:
            if bits.count(state.on_show() & BROWN) < 2:
                person = state.draw(BROWN_DECK, coming(state) & BROWN)
            else:
                person = state.draw(GRAY_DECK, coming(state) & ~BROWN)
            state.persons = packed.put(state.persons, place, person)


def names(state: GameState, start: i64, stop: i64) -> list[str]:
    return [PERSONS[person] for person in packed.listed(state.persons, start, stop)]
