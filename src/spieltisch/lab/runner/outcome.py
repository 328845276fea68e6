"""How a game in the lab ends: with a result, or with a bot's fault."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from spieltisch.engine.game import Game
from spieltisch.engine.history import Json
from spieltisch.lab.runner.plan import Plan


@dataclass
class Clock:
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
    clocks: list[Clock]
    """By seat."""
    record: Json | None
    facts: Any


class BotFault(ValueError):
    """A bot could not be loaded, crashed, played illegally or took too long."""

    def __init__(
        self, message: str, bot: str = "", record: Json | None = None, details: str = ""
    ) -> None:
        super().__init__(message)
        self.bot = bot
        #: The game up to the move that failed, or `None` if the bot never came to move.
        self.record = record
        #: The bot's traceback, if it raised an exception.
        self.details = details


class Batch(NamedTuple):
    """Games in the order of their numbers. A fault ends the batch."""

    outcomes: list[Outcome]
    fault: BotFault | None = None


def blame(plan: Plan, number: int, game: Game, seat: int, deed: str, details: str = "") -> BotFault:
    bot = plan.seating(number)[seat]
    message = f"The bot {bot}, in seat {seat} of game {number + 1}, {deed}"
    return BotFault(message, bot, plan.record(number, game), details)


def too_slow(plan: Plan) -> str:
    return f"outlasted the move timeout of {plan.move_timeout:g} s."
