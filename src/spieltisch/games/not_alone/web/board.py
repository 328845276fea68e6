"""Not Alone's answers to what the table asks of a board."""

from collections.abc import Sequence
from typing import Any

from spieltisch.games.not_alone.text import card_notes as library
from spieltisch.games.not_alone.text import summary
from spieltisch.games.not_alone.text.places import PLACES
from spieltisch.games.not_alone.text.terms import CREATURE
from spieltisch.games.not_alone.web import guide, places, reveal, seats, tracks, turns
from spieltisch.games.not_alone.web.display import Moment, terms_of
from spieltisch.games.not_alone.web.hand import hand
from spieltisch.web.board import Board, Chart, Scores, Tip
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
