"""A group's season in words, for its page and for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime

from babel.numbers import get_decimal_symbol

from spieltisch.engine.errors import N_
from spieltisch.i18n.language import Language
from spieltisch.i18n.wording import wording
from spieltisch.server.groups.results import Entrant, Result
from spieltisch.server.groups.service import Overview, Season
from spieltisch.web.labels import bot_label

_MARKS = {
    "hints": N_("hints"),
    "take-backs": N_("take-backs"),
    "stand-in": N_("a bot stood in"),
    "house-rules": N_("house rules"),
}
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


class SeasonSheet:
    def __init__(self, group: Overview, language: Language) -> None:
        self.group, self._language, self._ = group, language, language.gettext

    def heading(self, season: Season) -> str:
        return season.name or self._("Season %(number)s", number=season.number)

    def title(self, game: str) -> str:
        return wording(game, self._language).title()

    def role(self, game: str, seat: int | None) -> str:
        return "" if seat is None else wording(game, self._language).role(seat)

    def member(self, member: str) -> str:
        return self.group.names.get(member) or self._("A former member")

    def entrant(self, entrant: Entrant) -> str:
        if entrant.member:
            return self.member(entrant.member)
        if entrant.bot:
            return bot_label(entrant.bot, self._language)
        return (
            self._("%(name)s (guest)", name=entrant.guest) if entrant.guest else self._("A guest")
        )

    def marks(self, result: Result) -> list[str]:
        uncounted = [] if result.counts else [self._("not in the standings")]
        return [*(self._(_MARKS[mark]) for mark in result.marks), *uncounted]

    def standings_csv(self) -> str:
        _ = self._
        head = (
            _("Game"),
            _("Side"),
            _("Rank"),
            _("Name"),
            _("Games"),
            _("Wins"),
            _("Marked"),
            _("Rating"),
        )
        rows = (
            (
                self.title(game),
                self.role(game, side),
                rank,
                self.member(one.member),
                one.games,
                one.wins,
                one.marked,
                one.rating,
            )
            for (game, side), standings in self.group.standings.items()
            for rank, one in enumerate(standings, 1)
        )
        return self._csv([head, *rows])

    def results_csv(self) -> str:
        _ = self._
        head = (
            _("Number"),
            _("Ended (UTC)"),
            _("Game"),
            _("Side"),
            _("Name"),
            _("Won"),
            _("Points"),
            _("Marks"),
        )
        return self._csv([head, *self._result_rows()])

    def _result_rows(self) -> Iterator[Sequence[object]]:
        for number, result in enumerate(self.group.results, 1):
            ended = datetime.fromtimestamp(result.ended, UTC).strftime("%Y-%m-%d %H:%M")
            game, marks = result.game, ", ".join(self.marks(result))
            for seat, one in enumerate(result.entrants):
                who = self.role(game, seat), self.entrant(one)
                yield number, ended, self.title(game), *who, int(one.has_won), one.score, marks

    def _csv(self, rows: Iterable[Sequence[object]]) -> str:
        """Where the comma is the decimal sign, spreadsheets expect semicolons."""
        delimiter = ";" if get_decimal_symbol(self._language.code) == "," else ","
        text = io.StringIO()
        writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows(map(_as_text, row) for row in rows)
        return text.getvalue()


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
