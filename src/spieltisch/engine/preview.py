"""Tries steps out on a seat's own knowledge, so that taking them back cannot be used to peek."""

from collections.abc import Sequence
from dataclasses import dataclass

from spieltisch.engine.draws import NoDraws, Undecided
from spieltisch.engine.errors import N_, IllegalAction
from spieltisch.engine.game import Game, Seen, draw_from, seen_with, tell_from_now, told
from spieltisch.engine.history import Json, detached


@dataclass(frozen=True)
class Preview:
    seen: Seen
    """After the steps. If the last one draws or reveals something, before that one."""
    events: list[Json]
    """What the steps would tell the seat, up to the first draw or reveal."""
    unveils: bool
    """The last step draws or reveals something, so no further step can be planned."""
    settled: int = 0
    """How many of the events `seen` has."""


def preview(seen: Seen, steps: Sequence[int | str]) -> Preview:
    """Raises `IllegalAction` if a step is not allowed."""
    settled, game = try_steps(seen.sample(), seen.seat, steps)
    news, after = told(settled, seen.seat), seen_with(settled, seen.seat, seen._events, seen._talk)
    after._news = seen._news + news
    return Preview(after, list(detached(told(game, seen.seat))), game is not settled, len(news))


def try_steps(sample: Game, seat: int, steps: Sequence[int | str]) -> tuple[Game, Game]:
    """Copies of the sample before and after a last step that unveils, or else twice the same.

    They have only the events of these steps.
    """
    settled = game = sample.copy()
    tell_from_now(game)
    draw_from(game, NoDraws())
    for step in steps:
        if game is not settled:
            raise IllegalAction(N_("A step that draws or reveals something must come last."))
        game = settled.copy()
        try:
            game.apply(seat, step)
        except Undecided:
            continue
        settled = game
    return settled, game
