"""Plays one game between bots, and holds them to the rules."""

import operator
import traceback
from pathlib import Path
from time import perf_counter
from typing import Any

from spieltisch.bots import make_bot
from spieltisch.bots.base import Bot
from spieltisch.engine.errors import IllegalAction, brief
from spieltisch.engine.history import Json
from spieltisch.games import find_game, find_title
from spieltisch.lab.runner.move_log import NOBODY, Journal
from spieltisch.lab.runner.outcome import BotFault, Clock, Outcome, blame, too_slow
from spieltisch.lab.runner.plan import Plan

_PACKAGE = Path(__file__).parents[2]


class Referee:
    def __init__(self, plan: Plan, number: int, journal: Journal) -> None:
        self.plan = plan
        self.number = number
        self.journal = journal
        self.game = plan.deal(number)
        self.talk: list[Json] = []

    def play(self) -> Outcome:
        """Raises `BotFault`."""
        plan, game, journal = self.plan, self.game, self.journal
        journal.begin(self.number)
        bots = [self._load(seat, name) for seat, name in enumerate(plan.seating(self.number))]
        voices = [getattr(bot, "say", None) for bot in bots]
        times: list[list[float]] = [[] for _ in bots]
        while seats := game.to_act:
            seat = seats[0]
            seen, say = game.seen_by(seat, self.talk), voices[seat]
            journal.ask(seat)
            started = perf_counter()
            try:
                phrase = say(seen) if say else None
                action = bots[seat].choose(seen)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                raise self._crash(seat, error) from error
            seconds = perf_counter() - started
            if seconds > plan.move_timeout:
                raise self._fault(seat, too_slow(plan))
            times[seat].append(seconds)
            if phrase is not None:
                self._hear(seat, phrase)
            journal.note(seat, self._apply(seat, action))
        return self._outcome(times)

    def _load(self, seat: int, name: str) -> Bot:
        self.journal.ask(seat, loading=True)
        try:
            return make_bot(name, self.plan.seed_for(f"game {self.number} seat {seat}"))
        except ValueError as error:
            raise BotFault(str(error), name) from error
        except SystemExit as error:
            raise BotFault(f"Cannot load the bot {name}: it calls exit.", name) from error
        finally:
            self.journal.ask(NOBODY)

    def _hear(self, seat: int, phrase: object) -> None:
        phrases = find_title(self.plan.game).phrases
        if not isinstance(phrase, str) or phrase not in phrases:
            valid = ", ".join(phrases)
            raise self._fault(seat, f"said {brief(phrase)}, which is none of: {valid}.")
        line = {"seat": seat, "phrase": phrase, "round": self.game.view(None)["round"]}
        if line not in self.talk:  # As at the table, a seat says a thing once a round.
            self.talk.append(line)

    def _apply(self, seat: int, action: Any) -> int:
        try:
            self.game.apply(seat, action)
        except IllegalAction as error:
            raise self._fault(seat, f"played illegally: {error}") from error
        return self.game.parse_action(action) if isinstance(action, str) else operator.index(action)

    def _outcome(self, times: list[list[float]]) -> Outcome:
        plan, game = self.plan, self.game
        clocks = [Clock(len(own), sum(own), max(own, default=0.0)) for own in times]
        record = plan.record(self.number, game) if plan.with_records else None
        facts = None
        if plan.with_facts:
            facts = find_game(plan.game).statistics().facts(game)
        return Outcome(self.number, game.winners, clocks, record, facts)

    def _crash(self, seat: int, error: BaseException) -> BotFault:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
        frame = (own or frames)[-1]
        cause = f"{type(error).__name__}: {error!s:.200}".rstrip(": .")
        deed = f"crashed with {cause} ({Path(frame.filename).name}, line {frame.lineno})."
        return self._fault(seat, deed, "".join(traceback.format_exception(error)))

    def _fault(self, seat: int, deed: str, details: str = "") -> BotFault:
        return blame(self.plan, self.number, self.game, seat, deed, details)
