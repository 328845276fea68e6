"""The data that the rules work on."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.errors import N_
from spieltisch.engine.history import EVERYONE, Json
from spieltisch.engine.state import State
from spieltisch.games.not_alone.rules import effects, steps, trail, verbs
from spieltisch.games.not_alone.rules.board import ALL_PLACES
from spieltisch.games.not_alone.rules.deck import HUNT_DECK, SURVIVAL_DECK, Deck
from spieltisch.games.not_alone.rules.trail import Passage

CREATURE: Final = 0
NO_CARD: Final = -1


class Question:
    """A kind of decision: what it offers, and what each answer does. It holds no game's data."""

    kind = ""
    cause = ""
    verb = ""
    refusal = ""
    """Why an action with the right `verb` may be missing from the offer."""

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        raise NotImplementedError

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        raise NotImplementedError

    def why_not(self, state: GameState, player: Player, action: i64) -> str:
        if self.refusal and verbs.verb_of(action) == self.verb:
            return self.refusal
        return N_("That is not what you are deciding now.")


_NO_QUESTION: Final = Question()


@mypyc_attr(acyclic=True)
class Player:
    """A seat. The Creature has no Will and no Places."""

    def __init__(self, seat: i64 = 0) -> None:
        self.seat = seat
        self.question = _NO_QUESTION
        self.picks_left: i64 = 0
        self.allowance: i64 = 1
        self.will: i64 = 0
        self.owned: i64 = 0
        self.lays_two: i64 = 0  # The place that granted it: the River or the Artefact.
        self.revealed: i64 = 0  # This round's Places, wherever the cards have gone since.
        self.detoured: i64 = 0
        self.detoured_to: i64 = 0
        self.played_card: i64 = NO_CARD
        self.spared_step: i64 = 0  # Whose token passes this seat by, after Detector or Dodge.
        self.resisted = False
        self.caught = False
        # Secrets, at least at times:
        self.cards: i64 = 0
        self.drawn: i64 = 0
        self.hand: i64 = 0
        self.laid: i64 = 0
        self.discards: i64 = 0
        self.sealed: i64 = 0
        self.trail: Passage | None = None

    def copy_public(self) -> Player:
        twin = Player(self.seat)
        twin.question = self.question
        twin.picks_left = self.picks_left
        twin.allowance = self.allowance
        twin.will = self.will
        twin.owned = self.owned
        twin.lays_two = self.lays_two
        twin.revealed = self.revealed
        twin.detoured = self.detoured
        twin.detoured_to = self.detoured_to
        twin.played_card = self.played_card
        twin.spared_step = self.spared_step
        twin.resisted = self.resisted
        twin.caught = self.caught
        return twin

    def copy(self) -> Player:
        twin = self.copy_public()
        twin.cards = self.cards
        twin.drawn = self.drawn
        twin.hand = self.hand
        twin.laid = self.laid
        twin.discards = self.discards
        twin.sealed = self.sealed
        twin.trail = self.trail
        return twin

    def alone(self) -> i64:
        """The audience of this seat's secrets."""
        return bits.only(self.seat)

    def lays(self) -> i64:
        return 1 if self.lays_two == 0 else 2

    def location(self, card: i64) -> i64:
        """Where a played Place has led the seat."""
        return self.detoured_to if card == self.detoured else card

    def locations(self) -> i64:
        if self.detoured == 0:
            return self.revealed
        return self.revealed & ~bits.only(self.detoured) | bits.only(self.detoured_to)

    def start_trail(self) -> None:
        """Call before others learn or miss something that the open discards cannot tell."""
        if self.trail is None:
            self.trail = Passage(None, trail.NOT_OWNED, trail.HAND, self.owned, EVERYONE)
            self.note(trail.HAND, trail.PILE, self.discards, EVERYONE)
            self.note(trail.HAND, trail.LAID, self.laid, self.alone())

    def note(self, source: i64, goal: i64, places: i64, audience: i64) -> None:
        if self.trail is not None and places != 0:
            self.trail = Passage(self.trail, source, goal, places, audience)


@mypyc_attr(acyclic=True)
class Play:
    """A Hunt card of this round. It never changes, so copies of a game share it."""

    def __init__(
        self,
        before: Play | None = None,
        card: i64 = 0,
        acts_as: i64 = 0,
        seat: i64 = 0,
        place: i64 = 0,
    ) -> None:
        self.before = before
        self.card = card
        self.acts_as = acts_as
        self.seat = seat
        self.place = place


class GameState(State):
    def __init__(self) -> None:
        super().__init__()
        self.artemia_spaces: i64 = 0
        self.expert = False
        self.seats: list[Player] = []
        self.hunt_deck = Deck(HUNT_DECK)
        self.survival_deck = Deck(SURVIVAL_DECK)
        self.round: i64 = 1
        self.rescue_left: i64 = 0
        self.assimilation_left: i64 = 0
        self.beach_marker = False
        self.in_reserve: i64 = 0  # The places of which a copy is left.
        # Where the round stands:
        self.step: i64 = steps.EARLY_HUNT
        self.stage: i64 = 0  # How far a window or a visit has come.
        self.visitor: i64 = 0
        self.visit: i64 = 0  # The visitor's Place that is being met,
        self.unvisited: i64 = 0  # and those that still wait in this step.
        # Until the round ends:
        self.last_play: Play | None = None
        self.effects: i64 = 0
        self.creature_token: i64 = 0
        self.target_token: i64 = 0
        self.artemia_token: i64 = 0
        self.barred: i64 = 0
        self.disabled: i64 = 0
        self.spent: i64 = 0
        self.anticipated: i64 = 0

    def copy_public_to(self, twin: GameState) -> None:
        """All but the seats and the decks' stocks."""
        twin.players = self.players
        twin.to_act = self.to_act
        twin.winners = self.winners
        twin.revision = self.revision
        twin.artemia_spaces = self.artemia_spaces
        twin.expert = self.expert
        self.hunt_deck.copy_public_to(twin.hunt_deck)
        self.survival_deck.copy_public_to(twin.survival_deck)
        twin.round = self.round
        twin.rescue_left = self.rescue_left
        twin.assimilation_left = self.assimilation_left
        twin.beach_marker = self.beach_marker
        twin.in_reserve = self.in_reserve
        twin.step = self.step
        twin.stage = self.stage
        twin.visitor = self.visitor
        twin.visit = self.visit
        twin.unvisited = self.unvisited
        twin.last_play = self.last_play
        twin.effects = self.effects
        twin.creature_token = self.creature_token
        twin.target_token = self.target_token
        twin.artemia_token = self.artemia_token
        twin.barred = self.barred
        twin.disabled = self.disabled
        twin.spent = self.spent
        twin.anticipated = self.anticipated

    def tell(self, event: Json, audience: i64 = EVERYONE) -> None:
        self.add_event(event, audience)

    def ask(self, player: Player, question: Question, picks: i64 = 1) -> None:
        player.question = question
        player.picks_left = picks
        self.to_act |= player.alone()

    def settle(self, player: Player, question: Question) -> None:
        """Ask, unless there is only one answer. The number of answers must be public."""
        actions = ActionSet()
        question.offer(self, player, actions)
        if actions.size() == 1:
            question.answer(self, player, actions.listed()[0])
        else:
            self.ask(player, question)

    def next_step(self) -> None:
        self.step += 1
        self.stage = 0

    def tell_secret(self, event: Json, secret: str, audience: i64) -> None:
        """Tell everyone, but blank one key for those outside the audience."""
        self.tell(event, audience)
        if audience != EVERYONE:
            blanked = event.copy()
            blanked[secret] = None
            self.tell(blanked, EVERYONE & ~audience)

    def under(self, effect: i64) -> bool:
        return self.effects & effect != 0

    def creature(self) -> Player:
        return self.seats[CREATURE]

    def hunted_seats(self) -> i64:
        return bits.first(self.players) & ~bits.only(CREATURE)

    def sees_discards(self, player: Player) -> i64:
        if self.under(effects.HIDDEN_DISCARDS):
            return player.alone()
        return EVERYONE

    def owners(self, place: i64) -> i64:
        """How many Hunted own a Place."""
        owners: i64 = 0
        for player in self.seats:
            if bits.has(player.owned, place):
                owners += 1
        return owners

    def visited_place(self) -> i64:
        return self.seats[self.visitor].location(self.visit)

    def open_places(self) -> i64:
        """Those that may be laid."""
        return ALL_PLACES & ~self.barred

    def clone_token(self) -> i64:
        if self.under(effects.TARGET_CATCHES):
            return self.target_token
        return 0

    def ineffective(self) -> i64:
        if self.under(effects.TARGET_DISABLES):
            return self.disabled | self.target_token
        return self.disabled

    def target_size(self) -> i64:
        """How many places the Target is put on this round."""
        if self.under(effects.WIDE_TARGET_TOKEN):
            return 2
        return 1 if self.under(effects.TARGET_TOKEN) else 0

    def artemia_size(self) -> i64:
        if self.under(effects.WIDE_ARTEMIA_TOKEN):
            return 2
        return 1 if self.under(effects.ARTEMIA_TOKEN) else 0

    def aim_last_play(self, seat: i64, place: i64) -> None:
        play = self.last_play
        assert play is not None
        self.last_play = Play(play.before, play.card, play.acts_as, seat, place)

    def last_named(self) -> Player:
        assert self.last_play is not None
        return self.seats[self.last_play.seat]
