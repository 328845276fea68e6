"""The two tracks."""

from collections import Counter
from typing import NamedTuple

from spieltisch.games.not_alone.rules.event_types import Part
from spieltisch.games.not_alone.web.display import Display


class Track(NamedTuple):
    key: str
    steps: int
    left: int
    artemia: list[int]
    sources: str
    """Where its steps came from, once the game is over."""


def tracks(display: Display) -> list[Track]:
    view = display.view
    return [
        Track(key, steps, left, artemia, _sources(display, key) if display.scene.is_over else "")
        for key, steps, left, artemia in (
            ("rescue", view["rescue_steps"], view["rescue_left"], view["artemia_spaces"]),
            ("assimilation", view["assimilation_steps"], view["assimilation_left"], []),
        )
    ]


def _sources(display: Display, track: str) -> str:
    amounts: Counter[str] = Counter()
    for event in display.scene.events:
        if event["type"] in ("rescue", "assimilation") and event["type"] == track:
            amounts.update({part["cause"]: part["amount"] for part in event["parts"]})
    parts = [Part(cause=cause, amount=amount) for cause, amount in amounts.most_common()]
    return f"{display.terms.parts(parts).lstrip('+').strip()} = {amounts.total()}" if parts else ""
