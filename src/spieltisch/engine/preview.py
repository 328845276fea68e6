"""Tries steps out on a seat's own knowledge, so that taking them back cannot be used to peek."""

from collections.abc import Sequence
from dataclasses import dataclass

from spieltisch.engine.draws import NoDraws, Undecided
from spieltisch.engine.errors import N_, IllegalAction
from spieltisch.engine.game import Seen, draw_from, tell_from_now
from spieltisch.engine.history import Json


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
    game = seen.sample()
    tell_from_now(game)
    draw_from(game, NoDraws())
    settled, unveils = game, False
    for step in steps:
        if unveils:
            raise IllegalAction(N_("A step that draws or reveals something must come last."))
        game = settled.copy()
        try:
            game.apply(seen.seat, step)
            settled = game
        except Undecided:
            unveils = True
    after = settled.seen_by(seen.seat)
    past = [*seen._events, *after._events]
    knowledge = Seen(after._stand_in, seen.seat, past, seen._talk)
    return Preview(knowledge, game.events(seen.seat), unveils, len(after._events))
