"""People and bots around one terminal."""

from rich.text import Text

from spieltisch.bots.base import Bot
from spieltisch.cli.screen import Screen
from spieltisch.engine.errors import IllegalAction
from spieltisch.engine.game import Game, Seen
from spieltisch.locale.language import Language
from spieltisch.locale.wording import Wording, wording


class Sitting:
    def __init__(
        self, game: Game, bots: dict[int, Bot], names: list[str], language: Language
    ) -> None:
        self.game = game
        self.bots = bots
        self.names = names
        self.language = language
        self.screen = Screen()
        self.humans = [seat for seat in range(game.players) if seat not in bots]
        self.at_keyboard = self.humans[0] if len(self.humans) == 1 else None
        self.told: dict[int | None, int] = {}

    def play(self) -> None:
        """Raises `EOFError` when a person leaves."""
        game = self.game
        while not game.is_over:
            seat = self._next_seat()
            seen = game.seen_by(seat)
            bot = self.bots.get(seat)
            game.apply(seat, bot.choose(seen) if bot else self._ask(seen))
        viewer = self.humans[0] if len(self.humans) == 1 else None
        self._show(viewer)
        self.screen.say()
        self.screen.say(self._words(viewer).result(game.view(viewer)), "bold green")

    def _next_seat(self) -> int:
        # Bots first, then whoever has the keyboard: that saves hand-overs.
        return min(
            self.game.to_act, key=lambda seat: (seat not in self.bots, seat != self.at_keyboard)
        )

    def _ask(self, seen: Seen) -> int:
        _ = self.language.gettext
        if seen.seat != self.at_keyboard:
            self.screen.console.clear()
            self.screen.say(
                _("Hand over to %(name)s, then press Enter.", name=self.names[seen.seat])
            )
            input()
            self.at_keyboard = seen.seat
        self._show(seen.seat)
        self._show_choices(seen)
        actions = seen.legal_actions()
        while True:
            answer = input("> ").strip().lower()
            if answer in ("q", "quit"):
                raise EOFError
            if not answer and len(actions) == 1:
                return actions[0]
            for number, action in enumerate(actions, 1):
                if answer in (str(number), seen.action_name(action)):
                    return action
            self.screen.say(self._complaint(seen, answer), "red")

    def _complaint(self, seen: Seen, answer: str) -> str:
        _ = self.language.gettext
        try:
            return _(seen.why_not(answer) or "")
        except IllegalAction:
            last = len(seen.legal_actions())
            return _("Type a number from 1 to %(last)s, or q to leave.", last=last)

    def _show(self, seat: int | None) -> None:
        words, view, events = self._words(seat), self.game.view(seat), self.game.events(seat)
        told = self.told.get(seat, 0)
        self.told[seat] = len(events)
        # Each line is printed once, as it happens, so nothing is looked up afterwards.
        lines = words.log(events, view, open_log=True)
        self.screen.log(line for line in lines if line.event >= told)
        self.screen.sections(words.describe(view))

    def _show_choices(self, seen: Seen) -> None:
        words, view = self._words(seen.seat), seen.view()
        self.screen.say()
        self.screen.say(words.question(view), "bold yellow")
        for number, action in enumerate(seen.legal_actions(), 1):
            name = seen.action_name(action)
            line = Text.assemble((f"{number:2}  ", "bold"), words.action(view, name))
            if effect := words.explain(view, name):
                line.append(f"  {effect}", "dim")
            self.screen.indented(line)

    def _words(self, seat: int | None) -> Wording:
        return wording(self.game.name, self.language, self.names, seat)
