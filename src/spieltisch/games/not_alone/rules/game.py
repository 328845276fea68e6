"""Not Alone's implementation of the engine's `State`."""

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.errors import N_, BadInput
from spieltisch.engine.features import Features
from spieltisch.engine.history import Json
from spieltisch.engine.rng import Rng
from spieltisch.engine.state import State
from spieltisch.engine.verbs import cards_in
from . import board, card_play, exploration, observation, rounds, samples, steps, verbs, views
from .card_lists import IDS_BY_DECK
from .deck import HUNT_DECK, Deck
from .hunt_cards import HUNT_CARDS
from .player import Player
from .state import GameState
from .survival_cards import SURVIVAL_CARDS
from .view_types import View


class NotAlone(GameState):
    def __init__(self) -> None:
        super().__init__()
        self.undealt = False

    def begin(self) -> None:
        if self.undealt:
            self.undealt = False
            rounds.deal(self)
        rounds.begin_round(self)
        rounds.run(self)

    def offer(self, seat: i64, actions: ActionSet) -> None:
        player = self.seats[seat]
        player.question.offer(self, player, actions)

    def act(self, seat: i64, action: i64) -> None:
        player = self.seats[seat]
        self.to_act &= ~player.alone()
        player.question.answer(self, player, action)
        if self.step == steps.EXPLORE:
            exploration.resume(self, player)
        rounds.run(self)

    def why_not(self, seat: i64, action: i64) -> str:
        player = self.seats[seat]
        if verbs.verb_of(action) in (verbs.HUNT.name, verbs.SURVIVAL.name):
            return card_play.why_no_card(self, player, action)
        return player.question.why_not(self, player, action)

    def card_id(self, deck: i64, card: i64) -> str:
        return IDS_BY_DECK[deck][card]

    def clone(self) -> State:
        twin = NotAlone()
        self.copy_table_to(twin)
        twin.undealt = self.undealt
        twin.seats = [player.copy() for player in self.seats]
        return twin

    def sample(self, seat: i64, rng: Rng) -> State:
        twin = NotAlone()
        samples.deal_afresh(self, seat, rng, twin)
        return twin

    def view(self, seat: i64) -> View:
        return views.view(self, seat)

    def position(self) -> View:
        return views.view(self, views.ALL_SEEING)

    def observe(self, seat: i64, features: Features) -> None:
        observation.observe(self, seat, features)


def set_up(players: int, options: Json, revision: int) -> NotAlone:
    """The state before any Hunt or Survival card is dealt."""
    state = NotAlone()
    state.players = players
    state.revision = revision
    state.expert = options["expert"]
    for space in board.ARTEMIA_SPACES[options["board"]]:
        state.artemia_spaces |= bits.only(space)
    state.max_will = options.get("will", board.WILL)
    state.rescue_steps = options.get("rescue_steps", board.rescue_steps(players))
    state.assimilation_steps = options.get("assimilation_steps", board.assimilation_steps(players))
    state.rescue_left = state.rescue_steps
    state.assimilation_left = state.assimilation_steps
    state.in_reserve = board.BOTTOM_ROW
    state.hunt_deck.stock = state.hunt_deck.face_down = cards_in(revision, HUNT_CARDS)
    state.survival_deck.stock = state.survival_deck.face_down = cards_in(revision, SURVIVAL_CARDS)
    if "without" in options:
        _leave_out(state.hunt_deck, options["without"], board.HUNT_HAND)
        _leave_out(state.survival_deck, options["without"], players - 1)
    state.seats = [Player(seat) for seat in range(players)]
    for hunted in state.seats[1:]:
        hunted.will = state.max_will
        hunted.owned = hunted.hand = board.TOP_ROW
    state.undealt = True
    return state


def _leave_out(deck: Deck, cards: list[str], dealt: i64) -> None:
    for number, card in enumerate(IDS_BY_DECK[deck.number]):
        if card in cards:
            deck.stock &= ~bits.only(number)
    deck.face_down = deck.stock
    if bits.count(deck.stock) < dealt:
        sentence = N_(
            "Too many Survival cards are left out: the game deals %(dealt)s, "
            "and you have kept %(left)s."
        )
        if deck.number == HUNT_DECK:
            sentence = N_(
                "Too many Hunt cards are left out: the game deals %(dealt)s, "
                "and you have kept %(left)s."
            )
        raise BadInput(sentence, left=bits.count(deck.stock), dealt=dealt)
