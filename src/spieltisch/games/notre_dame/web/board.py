"""Notre Dame's answers to what the table asks of every game."""

from typing import Any

from spieltisch.games.notre_dame.box import MAX_RATS
from spieltisch.locale.notre_dame import choices, description, sums
from spieltisch.locale.notre_dame.terms import Terms, signed
from spieltisch.locale.wording import Wording
from spieltisch.web.board import Board, Card, Chapter, Chart, Page, Scores, Tip
from spieltisch.web.notre_dame import cards, components, ending, guide, rules
from spieltisch.web.notre_dame.display import Display
from spieltisch.web.notre_dame.prospects import reckless
from spieltisch.web.scene import Scene

_FROM_THE_HAND = ("keep", "play")


class NotreDameBoard(Board):
    has_closed_log = True

    def context(self, scene: Scene) -> dict[str, Any]:
        display = Display(scene)
        return {
            "nd": display,
            "view": scene.view,
            "terms": display.terms,
            "sums": sums,
            "description": description,
            "movers": choices.movers,
            "signed": signed,
            "max_rats": MAX_RATS,
        }

    def progress(self, scene: Scene) -> str:
        return description.progress(Terms(scene.language), scene.view)

    def tips(self, scene: Scene) -> list[Tip]:
        return guide.tips(Display(scene))

    def chart(self, scene: Scene) -> Chart:
        return ending.chart(scene)

    def scores(self, scene: Scene) -> Scores:
        return ending.scores(scene)

    def rules(self, words: Wording) -> list[Chapter]:
        return rules.chapters(Terms(words.language))

    def cards(self, words: Wording) -> list[Card]:
        return cards.cards(Terms(words.language))

    def credit(self, words: Wording) -> str:
        return words.language.gettext(
            "Notre Dame is a game by Stefan Feld, published by alea in 2007."
        )

    def warning(self, scene: Scene, action: str) -> str:
        if scene.seen is None or action not in reckless(scene.seen):
            return ""
        if scene.view["phase"] == "hiring":
            return scene.language.gettext(
                "With this choice your rats pass 9: you lose 2 prestige and a cube."
            )
        return scene.language.gettext(
            "With this choice your rats pass 9 this round, unless you find help in time. That "
            "costs 2 prestige and a cube."
        )

    def goes_without_saying(self, scene: Scene) -> bool:
        # Playing at once would tell that the discarded card is of the same kind.
        return scene.view["decision"]["kind"] not in _FROM_THE_HAND

    def open_actions(self, scene: Scene) -> list[str] | None:
        decision = scene.view["decision"]
        if decision is None or decision["kind"] in _FROM_THE_HAND:
            return None
        return list(scene.legal)

    def pages(self, words: Wording) -> list[Page]:
        return [components.page(Terms(words.language))]
