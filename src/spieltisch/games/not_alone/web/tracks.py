"""The two tracks, and the course that the game has taken along them."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from spieltisch.engine.history import Json
from spieltisch.games.not_alone.text.terms import CREATURE
from spieltisch.games.not_alone.web.display import Display
from spieltisch.web.board import Chart, Scores, Series


class Track(NamedTuple):
    key: str
    name: str
    steps: int
    left: int
    artemia: list[int]
    sources: str
    """Where its steps came from, once the game is over."""


def tracks(display: Display) -> list[Track]:
    _, view = display.terms._, display.view
    return [
        Track(
            key,
            name,
            view[f"{key}_steps"],
            view[f"{key}_left"],
            artemia,
            _sources(display, key) if display.scene.is_over else "",
        )
        for key, name, artemia in (
            ("rescue", _("Rescue"), view["artemia_spaces"]),
            ("assimilation", _("Assimilation"), []),
        )
    ]


def _sources(display: Display, track: str) -> str:
    amounts: Counter[str] = Counter()
    for event in display.scene.events:
        if event["type"] == track:
            for part in event["parts"]:
                amounts[part["cause"]] += part["amount"]
    if not amounts:
        return ""
    parts = [{"cause": cause, "amount": amount} for cause, amount in amounts.most_common()]
    return f"{display.terms.parts(parts).lstrip('+').strip()} = {amounts.total()}"


def chart(display: Display) -> Chart:
    _ = display.terms._
    starts = [event for event in display.scene.events if event["type"] == "round"]

    def steps_left(track: str) -> list[int]:
        return [state[f"{track}_left"] for state in (*starts, display.view)]

    return Chart(
        _("Steps to go after each round"),
        [
            Series(_("Rescue"), steps_left("rescue"), CREATURE + 1),
            Series(_("Assimilation"), steps_left("assimilation"), CREATURE),
        ],
    )


def scores(display: Display) -> Scores:
    _ = display.terms._

    def per_seat(kind: str, worth: Callable[[Json], int] = lambda event: 1) -> list[int]:
        events = [event for event in display.scene.events if event["type"] == kind]
        return [
            sum(worth(event) for event in events if event["seat"] == seat)
            for seat in display.hunted
        ]

    # Whoever has no Will at the end was never "exhausted": that event tells of the recovery.
    out_of_will = [
        recoveries + (display.view["seats"][seat]["will"] == 0)
        for seat, recoveries in zip(display.hunted, per_seat("exhausted"), strict=True)
    ]
    return Scores(
        _("How the Hunted fared"),
        display.hunted,
        [
            (_("Extra Rescue steps"), per_seat("rescue", lambda event: event["change"])),
            (_("Times caught"), per_seat("caught")),
            (_("Times out of Will"), out_of_will),
            (_("Times given up"), per_seat("give-up")),
            (_("Places from the reserve"), per_seat("reserve")),
            (_("Survival cards played"), per_seat("play")),
        ],
    )
