"""The data that the rules work on."""

from __future__ import annotations

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.history import EVERYONE
from spieltisch.engine.state import State
from . import effects, steps
from .board import ALL_PLACES
from .deck import HUNT_DECK, SURVIVAL_DECK, Deck
from .event_types import Event
from .player import CREATURE, Player, Question


class Play:
    """A Hunt card of this round. It never changes, so copies of a game share it."""

    def __init__(self, card: i64 = 0, acts_as: i64 = 0, seat: i64 = 0, place: i64 = 0) -> None:
        self.card = card
        self.acts_as = acts_as
        self.seat = seat
        self.place = place


class GameState(State):
    def __init__(self) -> None:
        super().__init__()
        self.artemia_spaces: i64 = 0
        self.expert = False
        self.max_will: i64 = 0
        self.rescue_steps: i64 = 0
        self.assimilation_steps: i64 = 0
        self.seats: list[Player] = []
        self.hunt_deck = Deck(HUNT_DECK)
        self.survival_deck = Deck(SURVIVAL_DECK)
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
        self.invited: i64 = 0  # The seats for whom the window opens again after this visit.
        # Until the round ends:
        self.plays: tuple[Play, ...] = ()
        self.effects: i64 = 0
        self.creature_token: i64 = 0
        self.target_token: i64 = 0
        self.artemia_token: i64 = 0
        self.barred: i64 = 0
        self.disabled: i64 = 0
        self.spent: i64 = 0
        self.anticipated: i64 = 0

    def copy_to(self, twin: GameState) -> None:
        """Overwrites an earlier clone, which takes a fraction of the time of making one."""
        self.copy_table_to(twin)
        for seat in range(self.players):
            self.seats[seat].copy_to(twin.seats[seat])

    def copy_table_to(self, twin: GameState) -> None:
        """All but the seats."""
        self.copy_public_to(twin)
        twin.hunt_deck.stock = self.hunt_deck.stock
        twin.survival_deck.stock = self.survival_deck.stock

    def copy_public_to(self, twin: GameState) -> None:
        """All but the seats and the decks' stocks."""
        twin.players = self.players
        twin.to_act = self.to_act
        twin.winners = self.winners
        twin.revision = self.revision
        twin.artemia_spaces = self.artemia_spaces
        twin.expert = self.expert
        twin.max_will = self.max_will
        twin.rescue_steps = self.rescue_steps
        twin.assimilation_steps = self.assimilation_steps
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
        twin.invited = self.invited
        twin.plays = self.plays
        twin.effects = self.effects
        twin.creature_token = self.creature_token
        twin.target_token = self.target_token
        twin.artemia_token = self.artemia_token
        twin.barred = self.barred
        twin.disabled = self.disabled
        twin.spent = self.spent
        twin.anticipated = self.anticipated

    def card_id(self, deck: i64, card: i64) -> str:
        raise NotImplementedError  # The cards build on this class, so its subclass knows them.

    def tell(self, event: Event, audience: i64 = EVERYONE) -> None:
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

    def tell_secret(self, event: Event, secret: str, audience: i64) -> None:
        """Tell everyone, but blank one key for those outside the audience."""
        self.tell(event, audience)
        if audience != EVERYONE:
            self.add_event({**event, secret: None}, EVERYONE & ~audience)

    def under(self, effect: i64) -> bool:
        return self.effects & effect != 0

    def moment(self) -> i64:
        """The step, or in a window the moment that tells which cards fit."""
        if self.revision >= steps.LATE_MOMENTS_SINCE:
            if self.step == steps.HUNT and not self.under(effects.HUNT_BEGUN):
                return steps.START_OF_HUNT
            if self.step == steps.HUNTING_WINDOW and self.under(effects.PLACE_SWAPPED):
                return steps.AFTER_VORTEX
        return self.step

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
            owners += (player.owned >> place) & 1
        return owners

    def visited_place(self) -> i64:
        return self.seats[self.visitor].location(self.visit)

    def still_to_meet(self, player: Player) -> i64:
        """The seat's Places that can still be used, or have a token to suffer."""
        if player.stopped == 0:
            return player.unmet
        return player.unmet & ~player.stopped | player.cards_leading_to(self.catching_tokens())

    def open_places(self) -> i64:
        """Those that may be laid."""
        return ALL_PLACES & ~self.barred

    def clone_token(self) -> i64:
        if self.under(effects.TARGET_CATCHES):
            return self.target_token
        return 0

    def catching_tokens(self) -> i64:
        return self.creature_token | self.clone_token()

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

    def hunt_effects(self) -> i64:
        """The cards that this round's Hunt cards act as."""
        cards: i64 = 0
        for play in self.plays:
            cards |= bits.only(play.acts_as)
        return cards

    def aim_last_play(self, seat: i64, place: i64) -> None:
        last = self.plays[-1]
        self.plays = (*self.plays[:-1], Play(last.card, last.acts_as, seat, place))

    def last_named(self) -> Player:
        """The Creature, unless the round's last Hunt card named a Hunted."""
        if len(self.plays) == 0:
            return self.creature()
        return self.seats[self.plays[-1].seat]
