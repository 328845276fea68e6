"""The persons, and hiring them. A new one goes to the end of `PERSONS`, with a new `since`."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.errors import N_
from spieltisch.engine.verbs import number_actions
from . import box, gains, refusals, sectors, verbs
from .packed import NONE
from .player import BY_PERSONS, Player
from .state import GameState, Question
from .verbs import FROM, HIRE, MOVE_CUBES, MOVE_FRIEND, PASS, TO
from .view_types import Details

# The decks. A gray one has the number of its period.
BROWN: Final = 0
GRAY_A: Final = 1
GRAY_B: Final = 2
GRAY_C: Final = 3


class Person:
    """`rats` is a stand-in. A box owner's file may replace it, under the id or the German name."""

    questions: tuple[Question, ...] = ()
    """Its own kinds of decision. Hiring it asks the first."""
    wards_off_rats = False

    def __init__(self, id: str, german: str, deck: int, rats: int, since: int = 1) -> None:
        self.id = id
        self.german = german
        self.deck = deck
        self.rats = rats
        self.since = since

    def serve(self, state: GameState, player: Player) -> None:
        if self.questions:
            state.ask(self.questions[0])

    def award(self, state: GameState, player: Player, count: i64, each: i64 = 1) -> None:
        gains.gain_prestige(state, player, BY_PERSONS, self.id, count, each)


class Hostess(Person):
    reward = sectors.Reward("hostess")

    def serve(self, state: GameState, player: Player) -> None:
        self.award(state, player, 3)
        state.ask(self.reward, 1)


class Doctor(Person):
    wards_off_rats = True


class MoneyLender(Person):
    def serve(self, state: GameState, player: Player) -> None:
        gains.gain_coins(state, player, self.id, 2)
        self.award(state, player, 1)


class _Destination(Question):
    """Where the pieces that earlier steps have chosen go."""

    verb = "to"
    request = N_("Choose the sector to move to.")
    refusal = N_("The pieces must move to another sector.")

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(TO, sectors.sectors_besides(state.origin))

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        gains.move_pieces(state, player, state.origin, action - TO, state.amount, state.with_friend)
        if self.uses_sector:
            sectors.take_action(state, player, action - TO)

    def details(self, state: GameState, player: Player) -> Details:
        return {"from": box.CARDS[state.origin], "cubes": state.amount, "friend": state.with_friend}


class JesterFrom(Question):
    kind = "jester-from"
    verb = "from"
    request = N_("Choose a piece for the jester to move, or pass.")
    refusal = refusals.NO_CUBE_THERE

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(FROM, player.places_with_a_cube())
        if player.friend != NONE:
            actions.add(FROM + box.FRIEND)
        actions.add(PASS)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        state.with_friend = action == FROM + box.FRIEND
        state.origin = player.friend if state.with_friend else action - FROM
        state.ask(_JESTER_TO, 0 if state.with_friend else 1)

    def why_not(self, state: GameState, player: Player, action: i64) -> str:
        if action == FROM + box.FRIEND:
            return N_("Your friend is not on the board yet.")
        return super().why_not(state, player, action)


class JesterTo(_Destination):
    kind = "jester-to"


_JESTER_TO: Final = JesterTo()


class Jester(Person):
    questions: tuple[Question, ...] = (JesterFrom(), _JESTER_TO)


class MinstrelFrom(Question):
    kind = "minstrel-from"
    verb = "from"
    request = N_("Choose the sector that the minstrel takes pieces from, or pass.")
    refusal = N_("You have no piece there.")

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(FROM, player.sectors_with(1))
        actions.add(PASS)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        state.origin = action - FROM
        if player.pieces_in(state.origin) > 1:
            state.ask(_MINSTREL_PIECES)
        else:
            lone_piece: i64 = MOVE_FRIEND if player.friend == state.origin else MOVE_CUBES
            _MINSTREL_PIECES.answer(state, player, lone_piece)

    def why_not(self, state: GameState, player: Player, action: i64) -> str:
        if action == FROM + box.CATHEDRAL:
            return N_("The minstrel cannot take cubes from the cathedral.")
        if action == FROM + box.FRIEND:
            return self.request
        return super().why_not(state, player, action)


class MinstrelPieces(Question):
    kind = "minstrel-pieces"
    verb = "move"
    request = N_("Choose which pieces the minstrel moves.")
    refusal = N_("That sector does not hold so many cubes.")

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        cubes = player.cubes_in(state.origin)
        actions.add_each(MOVE_CUBES, verbs.up_to(3, cubes))
        if player.friend == state.origin:
            actions.add_each(MOVE_FRIEND, verbs.up_to(3, cubes + 1))

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        state.with_friend = action >= MOVE_FRIEND
        cubes = action - MOVE_FRIEND if state.with_friend else action - MOVE_CUBES + 1
        state.ask(_MINSTREL_TO, cubes)

    def why_not(self, state: GameState, player: Player, action: i64) -> str:
        if MOVE_FRIEND <= action < verbs.RETURN and player.friend != state.origin:
            return N_("Your friend is not in that sector.")
        return super().why_not(state, player, action)

    def details(self, state: GameState, player: Player) -> Details:
        return {"from": box.CARDS[state.origin]}


class MinstrelTo(_Destination):
    kind = "minstrel-to"
    uses_sector = False


_MINSTREL_PIECES: Final = MinstrelPieces()
_MINSTREL_TO: Final = MinstrelTo()


class Minstrel(Person):
    questions: tuple[Question, ...] = (MinstrelFrom(), _MINSTREL_PIECES, _MINSTREL_TO)


class Monk(Person):
    def serve(self, state: GameState, player: Player) -> None:
        gains.gain_cubes(state, player, self.id, 2)
        self.award(state, player, 1)


class CityGuard(Person):
    def serve(self, state: GameState, player: Player) -> None:
        cubes = box.CUBES - player.cubes - player.supply_cubes
        self.award(state, player, cubes if player.friend == NONE else cubes + 1)


class NightWatchman(Person):
    def serve(self, state: GameState, player: Player) -> None:
        self.award(state, player, box.SECTOR_COUNT - bits.count(player.sectors_with(1)))


class BishopTo(Question):
    kind = "bishop"
    verb = "to"
    request = N_("Choose an empty sector for the bishop's cube, or pass.")
    refusal = N_("The bishop's cube must go to a sector with no piece.")

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        if player.supply_cubes > 0:
            actions.add_each(TO, box.ALL_SECTORS & ~player.sectors_with(1))
        actions.add(PASS)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        sectors.place_cube(state, player, box.GENERAL_SUPPLY, action - TO, 0)

    def why_not(self, state: GameState, player: Player, action: i64) -> str:
        if verbs.verb_of(action) == self.verb and player.supply_cubes == 0:
            return refusals.NO_CUBE_LEFT
        return super().why_not(state, player, action)


class Bishop(Person):
    questions: tuple[Question, ...] = (BishopTo(),)


class BeggarKing(Person):
    def serve(self, state: GameState, player: Player) -> None:
        self.award(state, player, box.MAX_RATS - player.rats)


class GuildMaster(Person):
    def serve(self, state: GameState, player: Player) -> None:
        self.award(state, player, bits.count(player.sectors_with(2)), each=2)


class Advocate(Person):
    def serve(self, state: GameState, player: Player) -> None:
        self.award(state, player, bits.count(player.messages) // 2, each=3)


class Mayor(Person):
    def serve(self, state: GameState, player: Player) -> None:
        self.award(state, player, bits.count(player.sectors_with(3)), each=3)


class Lady(Person):
    def serve(self, state: GameState, player: Player) -> None:
        self.award(state, player, player.most_pieces(box.ALL_SECTORS))


class Carpenter(Person):
    def serve(self, state: GameState, player: Player) -> None:
        self.award(state, player, bits.count(player.sectors_with(1)))


PERSONS: Final[list[Person]] = [
    Hostess("hostess", "Wirtin", BROWN, rats=3),
    Doctor("doctor", "Medikus", BROWN, rats=2),
    MoneyLender("money-lender", "Geldverleiher", BROWN, rats=1),
    Jester("jester", "Gaukler", BROWN, rats=1),
    Minstrel("minstrel", "Minnesänger", BROWN, rats=1),
    Monk("monk", "Mönch", BROWN, rats=0),
    CityGuard("city-guard", "Stadtwache", GRAY_A, rats=2),
    NightWatchman("night-watchman", "Nachtwächter", GRAY_A, rats=2),
    Bishop("bishop", "Bischof", GRAY_A, rats=0),
    BeggarKing("beggar-king", "Bettlerkönig", GRAY_B, rats=3),
    GuildMaster("guild-master", "Zunftmeister", GRAY_B, rats=1),
    Advocate("advocate", "Advokat", GRAY_B, rats=1),
    Mayor("mayor", "Bürgermeister", GRAY_C, rats=2),
    Lady("lady", "Hofdame", GRAY_C, rats=1),
    Carpenter("carpenter", "Zimmermann", GRAY_C, rats=1),
]
ACTION_NAMES: Final = number_actions(verbs.FIXED_NAMES, {HIRE: PERSONS})
PERSON_IDS: Final[list[str]] = [person.id for person in PERSONS]
PERSON_BY_ID: Final[dict[str, Person]] = {person.id: person for person in PERSONS}
LATER_PERSONS: Final[list[Person]] = PERSONS[box.FIRST_PERSONS :]
_DECKS: Final[list[int]] = [
    sum([1 << number for number, person in enumerate(PERSONS) if person.deck == deck])
    for deck in (BROWN, GRAY_A, GRAY_B, GRAY_C)
]


class Hire(Question):
    kind = "hire"
    verb = "hire"
    opens_turn = True
    request = N_("Hire a person, or pass.")
    refusal = N_("That person is not on show this round.")

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        if player.coins >= box.FEE:
            HIRE.offer(actions, state.on_show())
        actions.add(PASS)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        player.hired = HIRE.card_of(action)
        person = PERSONS[player.hired]
        if state.telling:
            state.tell({"type": "hire", "seat": player.seat, "person": person.id})
        gains.pay_coins(state, player, "hire", box.FEE)
        person.serve(state, player)

    def why_not(self, state: GameState, player: Player, action: i64) -> str:
        if verbs.verb_of(action) == self.verb and bits.has(state.on_show(), HIRE.card_of(action)):
            return N_("Hiring costs a coin, and you have none.")
        return super().why_not(state, player, action)


HIRE_PERSON: Final = Hire()


def in_deck(state: GameState, deck: i64) -> i64:
    """The persons that belong to a deck in this game's revision of the rules."""
    return i64(_DECKS[deck]) & state.board.persons


def coming(state: GameState) -> i64:
    """The persons still in this period's two decks."""
    decks = in_deck(state, BROWN) | in_deck(state, GRAY_A + state.period())
    return decks & ~state.persons_in(0, state.first_place() + 3)


def show(state: GameState) -> None:
    """Two brown persons and a gray one. A position may have named some already."""
    brown = in_deck(state, BROWN)
    for place in range(state.first_place(), state.first_place() + 3):
        if state.persons_in(place, place + 1) == 0:
            if bits.count(state.on_show() & brown) < 2:
                state.put_person(place, state.draw(box.BROWN_DECK, coming(state) & brown))
            else:
                state.put_person(place, state.draw(box.GRAY_DECK, coming(state) & ~brown))


def names(state: GameState, start: i64, stop: i64) -> list[str]:
    """Of those in these places of the period's row, in order."""
    found: list[str] = []
    for place in range(start, stop):
        found += box.named(PERSON_IDS, state.persons_in(place, place + 1))
    return found
