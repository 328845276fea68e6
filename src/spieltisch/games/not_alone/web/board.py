"""Not Alone's answers to what the table asks of a board."""

from collections.abc import Sequence
from typing import Any

from spieltisch.games.not_alone.text import card_notes, summary
from spieltisch.games.not_alone.text.places import PLACES
from spieltisch.games.not_alone.text.terms import CREATURE
from spieltisch.games.not_alone.web import guide, places, reveal, seats, tracks, turns
from spieltisch.games.not_alone.web.display import Display, terms_of
from spieltisch.games.not_alone.web.hand import hand
from spieltisch.web.board import Board, Chart, Scores, Tip
from spieltisch.web.scene import Scene


class NotAloneBoard(Board):
    guided_seats = ("easy", "human", "easy")
    special_seat = CREATURE
    has_windows = True

    def context(self, scene: Scene) -> dict[str, Any]:
        display = Display(scene)
        return {
            "view": scene.view,
            "terms": display.terms,
            "summary": summary,
            "place_keys": {number: place.key for number, place in PLACES.items()},
            "faces": card_notes.FACES,
            "decision": display.kind,
            "tracks": tracks.tracks(display),
            "tiles": places.tiles(display),
            "tokens_in_waiting": places.tokens_in_waiting(display),
            "panels": seats.panels(display),
            "reveal": reveal.latest(display),
            "hand": None if scene.seat is None else hand(display),
        }

    def progress(self, scene: Scene) -> str:
        return summary.progress(terms_of(scene.words), scene.view)

    def tips(self, scene: Scene) -> list[Tip]:
        return guide.tips(Display(scene))

    def chart(self, scene: Scene) -> Chart:
        return tracks.chart(Display(scene))

    def scores(self, scene: Scene) -> Scores:
        return tracks.scores(Display(scene))

    def warning(self, scene: Scene, action: str) -> str:
        return turns.warning(Display(scene), action)

    def goes_without_saying(self, scene: Scene) -> bool:
        return Display(scene).kind not in turns.CARD_DECISIONS

    def needs_confirming(self, scene: Scene, steps: Sequence[str]) -> bool:
        return turns.needs_confirming(Display(scene), steps)

    def open_actions(self, scene: Scene) -> list[str] | None:
        return turns.open_actions(Display(scene))

    def may_go_quiet(self, scene: Scene, steps: Sequence[str]) -> bool:
        return any(step.startswith(("lay:", "creature:")) for step in steps)
