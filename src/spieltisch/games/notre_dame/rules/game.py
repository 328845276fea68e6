"""Notre Dame's implementation of the engine's `State`."""

from mypy_extensions import i64

from spieltisch.engine.actions import ActionSet
from spieltisch.engine.features import Features
from spieltisch.engine.history import Json
from spieltisch.engine.rng import Rng
from spieltisch.engine.state import State
from . import box, observation, rounds, samples, views
from .board import GameBoard
from .box import BOROUGH_SIZE, COINS, home_borough
from .player import Player
from .state import GameState
from .view_types import View


class NotreDame(GameState):
    def begin(self) -> None:
        rounds.begin_game(self)

    def offer(self, seat: i64, actions: ActionSet) -> None:
        self.question.offer(self, self.seats[seat], actions)

    def act(self, seat: i64, action: i64) -> None:
        if self.answer(self.seats[seat], action):
            rounds.after_answer(self, seat)

    def why_not(self, seat: i64, action: i64) -> str:
        return self.question.why_not(self, self.seats[seat], action)

    def clone(self) -> State:
        twin = NotreDame()
        self.copy_public_to(twin)
        twin.seats = [player.copy() for player in self.seats]
        return twin

    def sample(self, seat: i64, rng: Rng) -> State:
        twin = NotreDame()
        self.copy_public_to(twin)
        for player in self.seats:
            imagined = Player()
            player.copy_public_to(imagined)
            imagined.deal = samples.imagine_deal(self, seat, player, rng)
            twin.seats.append(imagined)
        return twin

    def view(self, seat: i64) -> View:
        return views.view(self, [seat])

    def position(self) -> View:
        return views.view(self, range(self.players))

    def observe(self, seat: i64, features: Features) -> None:
        observation.observe(self, seat, features)


def set_up(players: i64, board: GameBoard, revision: i64, options: Json) -> NotreDame:
    state = NotreDame()
    state.players = players
    state.revision = revision
    state.board = board
    state.payout = options.get("cathedral_payout", box.cathedral_payout(players))
    state.supply_coins = COINS
    for seat in range(players):
        player = Player()
        player.seat = seat
        player.coins = options.get("start_coins", box.STARTING_COINS)
        player.cubes = options.get("start_cubes", box.STARTING_CUBES)
        player.supply_cubes = box.CUBES - player.cubes
        player.carriage = home_borough(players, seat) * BOROUGH_SIZE
        state.supply_coins -= player.coins
        state.seats.append(player)
    return state
