"""Not Alone's answers to what the table asks of a board."""

from collections.abc import Sequence
from typing import Any

from spieltisch.locale.not_alone import summary
from spieltisch.locale.not_alone.places import PLACES
from spieltisch.locale.not_alone.terms import CREATURE
from spieltisch.locale.wording import Wording
from spieltisch.web.board import Board, Card, Chapter, Chart, Scores, Tip
from spieltisch.web.not_alone import guide, library, places, reveal, rules, seats, tracks, turns
from spieltisch.web.not_alone.hand import hand
from spieltisch.web.not_alone.moment import Moment, terms_of
from spieltisch.web.scene import Scene


class NotAloneBoard(Board):
    guided_seats = ("easy", "human", "easy")
    special_seat = CREATURE
    has_windows = True

    def context(self, scene: Scene) -> dict[str, Any]:
        moment = Moment(scene)
        return {
            "view": scene.view,
            "terms": moment.terms,
            "summary": summary,
            "place_keys": {number: place.key for number, place in PLACES.items()},
            "faces": library.FACES,
            "decision": moment.kind,
            "tracks": tracks.tracks(moment),
            "tiles": places.tiles(moment),
            "tokens_in_waiting": places.tokens_in_waiting(moment),
            "panels": seats.panels(moment),
            "reveal": reveal.latest(moment),
            "hand": None if scene.seat is None else hand(moment),
        }

    def progress(self, scene: Scene) -> str:
        return summary.progress(terms_of(scene.words), scene.view)

    def tips(self, scene: Scene) -> list[Tip]:
        return guide.tips(Moment(scene))

    def chart(self, scene: Scene) -> Chart:
        return tracks.chart(Moment(scene))

    def scores(self, scene: Scene) -> Scores:
        return tracks.scores(Moment(scene))

    def rules(self, words: Wording) -> list[Chapter]:
        return rules.chapters(terms_of(words))

    def cards(self, words: Wording) -> list[Card]:
        return library.cards(terms_of(words))

    def credit(self, words: Wording) -> str:
        return words.language.gettext(
            "Not Alone is a game by Ghislain Masson, published by Geek Attitude Games in 2016."
        )

    def warning(self, scene: Scene, action: str) -> str:
        return turns.warning(Moment(scene), action)

    def goes_without_saying(self, scene: Scene) -> bool:
        return Moment(scene).kind not in turns.CARD_DECISIONS

    def needs_confirming(self, scene: Scene, steps: Sequence[str]) -> bool:
        return turns.needs_confirming(Moment(scene), steps)

    def open_actions(self, scene: Scene) -> list[str] | None:
        return turns.open_actions(Moment(scene))

    def may_go_quiet(self, scene: Scene, steps: Sequence[str]) -> bool:
        return any(step.startswith(("lay:", "creature:")) for step in steps)
