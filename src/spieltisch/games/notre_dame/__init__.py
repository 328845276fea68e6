"""Notre Dame, by Stefan Feld."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spieltisch.games.definition import Bots, GameDefinition

if TYPE_CHECKING:
    from spieltisch.engine.title import Title
    from spieltisch.i18n.wording import Wording
    from spieltisch.lab.balance.measures import Statistics
    from spieltisch.web.board import Board


class NotreDameDefinition(GameDefinition):
    def title(self) -> Title:
        from spieltisch.games.notre_dame.title import TITLE

        return TITLE

    def wording(self) -> type[Wording]:
        from spieltisch.games.notre_dame.text.wording import NotreDameWording

        return NotreDameWording

    def bots(self) -> Bots:
        from spieltisch.games.notre_dame.bots import advice, easy, normal, strong, training

        return Bots(
            {"easy": easy.EasyBot, "normal": normal.NormalBot, "strong": strong.StrongBot},
            advice.advise,
            advice.winning_chance,
            training.COURSE,
        )

    def board(self) -> Board:
        from spieltisch.games.notre_dame.web.board import NotreDameBoard

        return NotreDameBoard()

    def statistics(self) -> Statistics:
        from spieltisch.games.notre_dame.statistics import STATISTICS

        return STATISTICS


GAME = NotreDameDefinition()
