"""How a game in the lab ends: with a result, or with a bot's fault."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from spieltisch.engine.errors import N_, BadInput
from spieltisch.engine.game import Game
from spieltisch.engine.history import Json
from spieltisch.lab.runner.plan import Plan


@dataclass
class MoveTimes:
    """The time that a bot took for its moves."""

    moves: int = 0
    seconds: float = 0.0
    worst: float = 0.0

    def add(self, moves: int, seconds: float, worst: float) -> None:
        self.moves += moves
        self.seconds += seconds
        self.worst = max(self.worst, worst)


class Outcome(NamedTuple):
    number: int
    winners: tuple[int, ...]
    times: list[MoveTimes]
    """By seat."""
    record: Json | None
    facts: Any


class BotFault(BadInput):
    """A bot could not be loaded, crashed, played illegally or took too long."""

    def __init__(
        self,
        sentence: str,
        bot: str = "",
        record: Json | None = None,
        details: str = "",
        **values: object,
    ) -> None:
        super().__init__(sentence, **values)
        self.bot = bot
        #: The game up to the move that failed, or `None` if the bot never came to move.
        self.record = record
        #: The bot's traceback, if it raised an exception.
        self.details = details


Batch = list[Outcome | BotFault]
"""Games in the order of their numbers. A fault ends the batch."""


def bot_fault(
    plan: Plan, number: int, game: Game, seat: int, cause: BadInput, details: str = ""
) -> BotFault:
    sentence = N_("The bot %(name)s, in seat %(seat)s of game %(game)s, %(cause)s")
    bot, record = plan.seating(number)[seat], plan.record(number, game)
    return BotFault(
        sentence, bot, record, details, name=bot, seat=seat, game=number + 1, cause=cause
    )


def too_slow(plan: Plan) -> BadInput:
    return BadInput(N_("outlasted the move timeout of %(seconds)g s."), seconds=plan.move_timeout)
