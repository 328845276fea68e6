"""The places of a batch, each with one game after another. This is the batch's compiled half."""

from collections.abc import Iterable
from typing import Any, Protocol, cast

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.draws import fresh_draws
from spieltisch.engine.features import Features
from spieltisch.engine.game import Game, Seen
from spieltisch.engine.rng import Rng
from spieltisch.engine.setting import Setting


class Opponents(Protocol):
    """The bots of a batch."""

    reads_events: bool

    def new_bot(self, seed: int) -> Any: ...

    def choose(self, bots: list[Any], seens: Iterable[Seen]) -> list[Any]:
        """An action for each bot."""


class Slot:
    """The caller decides for every seat. It takes no arguments, so that it can be pickled."""

    game: Game

    def __init__(self) -> None:
        self.rng = Rng()
        self.seat: i64 = 0
        self.offered = ActionSet()
        # Sits out the step after each game's end, whatever action it is given.
        self.rests_between_games = False
        self.is_resting = False

    def deal(self, setting: Setting) -> None:
        self._set_up(setting, telling=False)

    def go_on(self) -> bool:
        """Finds the next decision of the caller or a bot, unless the game is over."""
        state = self.game._state
        if state.to_act == 0:
            return False
        self._ask(bits.lowest(state.to_act))
        return True

    def waits_for_bot(self) -> bool:
        return False

    def _set_up(self, setting: Setting, telling: bool) -> None:
        state = setting.undealt()
        state.draws = fresh_draws(self.rng)
        state.telling = telling
        state.begin()
        self.game = Game(setting, state)

    def _ask(self, seat: i64) -> None:
        self.seat = seat
        self.offered.clear()
        self.game._state.offer(seat, self.offered)


class SoloSlot(Slot):
    """The caller decides for one seat, which is drawn for each game from `learners`."""

    def __init__(self) -> None:
        super().__init__()
        self.learners: i64 = 0
        self.learner: i64 = 0
        # Without them the others choose at random, which needs no bot.
        self.opponents: Opponents | None = None
        self.bots: list[Any] = []

    def deal(self, setting: Setting) -> None:
        opponents = self.opponents
        self._set_up(setting, telling=opponents is not None and opponents.reads_events)
        self.learner = self.rng.pick(self.learners)
        if opponents is not None:
            self.bots = [opponents.new_bot(self.rng.word()) for _ in range(setting.players)]

    def go_on(self) -> bool:
        state = self.game._state
        while state.to_act != 0:
            self._ask(bits.lowest(state.to_act))
            if self.seat == self.learner or (
                self.opponents is not None and self.offered.size() > 1
            ):
                return True
            state.act(self.seat, self.offered.pick(self.rng))
        return False

    def waits_for_bot(self) -> bool:
        return self.seat != self.learner


def first_illegal(slots: list[Slot], actions: list[int], limit: int) -> int:
    """Its index, or -1."""
    for index, action in enumerate(actions):
        slot = slots[index]
        if not (0 <= action < limit and slot.offered.has(action)) and not slot.is_resting:
            return index
    return -1


class Rows:
    """What the seats to act in some slots know and may do, one after another."""

    def __init__(self, setting: Setting, size: i64) -> None:
        self.setting = setting
        self.seats = Features(size)
        self.observations = Features(size * setting.observation_size)
        self.masks = Features(size * setting.num_actions)

    def add(self, slot: Slot) -> None:
        self.seats.number(slot.seat)
        slot.game._state.observe(slot.seat, self.observations)
        slot.offered.write(self.masks, self.setting.num_actions)


def start(slots: list[Slot], rows: Rows) -> None:
    for slot in slots:
        slot.deal(rows.setting)
    _run_on(slots, rows)


def play(slots: list[Slot], actions: list[int], rows: Rows) -> dict[int, Game]:
    """Returns the games that ended, by their index. Each is replaced by a new one."""
    for index, slot in enumerate(slots):
        if slot.is_resting:
            slot.is_resting = False
        else:
            slot.game._state.act(slot.seat, actions[index])
    ended = _run_on(slots, rows)
    for index in ended:
        slots[index].is_resting = slots[index].rests_between_games
    return ended


def _run_on(slots: list[Slot], rows: Rows) -> dict[int, Game]:
    """Up to the caller's next decision in each slot. The bots of all slots are asked together."""
    ended: dict[int, Game] = {}
    running = list(range(len(slots)))
    while running:
        waiting: list[int] = []
        for index in running:
            slot = slots[index]
            while not slot.go_on():
                ended.setdefault(index, slot.game)
                slot.deal(rows.setting)
            if slot.waits_for_bot():
                waiting.append(index)
        if waiting:
            _let_bots_act([cast(SoloSlot, slots[index]) for index in waiting])
        running = waiting
    for slot in slots:
        rows.add(slot)
    return ended


def _let_bots_act(slots: list[SoloSlot]) -> None:
    opponents = slots[0].opponents
    assert opponents is not None
    bots = [slot.bots[slot.seat] for slot in slots]
    # Each `Seen` is made when it is needed. Many at once would set off the garbage collector.
    actions = opponents.choose(bots, map(_seen, slots))
    for index, slot in enumerate(slots):
        slot.game.apply(slot.seat, actions[index])


def _seen(slot: Slot) -> Seen:
    return slot.game.seen_by(slot.seat)
