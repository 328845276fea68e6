"""Puts a turn together from taps, on the seat's own knowledge, before anything is sent."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

from spieltisch.engine.errors import IllegalAction
from spieltisch.engine.game import Seen
from spieltisch.engine.history import Json
from spieltisch.engine.preview import preview
from spieltisch.web.board import Board
from spieltisch.web.scene import Scene

Taps = Sequence[Sequence[str]]
"""Each tap takes one step or several."""


@dataclass(frozen=True)
class DraftTurn:
    scene: Scene
    steps: Sequence[str] = ()
    """All that would be sent: the taps, and the steps that went without saying."""
    outcome: Sequence[str] = ()
    """What the steps would do, in sentences."""
    warnings: Sequence[str] = ()
    is_complete: bool = False
    needs_confirming: bool = False
    may_go_quiet: bool = False
    unfinished: "_Draft | None" = None


def compose(board: Board, start: Scene, taps: Taps, in_the_open: bool = False) -> DraftTurn:
    """The turn after some taps. Raises `IllegalAction`.

    In the open, it offers only what everyone may see, and ends where a secret would be needed.
    """
    if start.seen is None or not start.legal:
        return DraftTurn(start)
    draft = before = _Draft(board, start, start, in_the_open).with_forced_steps()
    for tap in taps:
        before, draft = draft, draft.after(tap)

    scene, steps, is_complete = draft.scene, draft.scene.draft, draft.is_complete()
    if steps and scene.seen is not None:
        scene = replace(scene, events=scene.seen.events())
    if not is_complete:
        scene = replace(scene, legal=draft.shown())
    else:
        others = before.shown() if taps else []
        if scene.chosen and len(steps) == len(before.scene.draft) + 1:
            scene = replace(scene, legal=others, instead=others)
        else:
            scene = replace(scene, legal=(), instead=[one for one in others if [one] != taps[-1]])
    warnings = dict.fromkeys(map(board.warning, draft.earlier, steps))
    return DraftTurn(
        scene,
        steps,
        draft.outcome(),
        [warning for warning in warnings if warning],
        is_complete,
        is_complete and bool(taps) and board.needs_confirming(start, steps),
        is_complete and board.may_go_quiet(start, steps),
        None if is_complete else draft,
    )


def endings(turn: DraftTurn, taps: Iterable[str]) -> dict[str, bool]:
    """Those of the taps that lead to Confirm, and for each whether one may go quiet with it."""
    if (draft := turn.unfinished) is None:
        return {}
    found = {}
    for tap in sorted(taps):
        try:
            after = draft.after(tap.split())
        except IllegalAction:
            return {}  # In the open, more may be offered than is allowed. Which is a secret.
        if after.is_complete() and draft.board.needs_confirming(draft.start, after.scene.draft):
            found[tap] = draft.board.may_go_quiet(draft.start, after.scene.draft)
    return found


def legal_names(seen: Seen) -> list[str]:
    return [seen.action_name(action) for action in seen.legal_actions()]


class _Draft(NamedTuple):
    board: Board
    start: Scene
    scene: Scene
    """Its events are still those of the start."""
    in_the_open: bool
    earlier: Sequence[Scene] = ()
    """The scene before each step."""
    events: Sequence[Json] = ()
    """What the steps would tell the seat."""

    def after(self, tap: Sequence[str]) -> "_Draft":
        return reduce(_Draft.take, tap, self).with_forced_steps()

    def take(self, step: str) -> "_Draft":
        assert self.start.seen is not None
        steps = [*self.scene.draft, step]
        tried = preview(self.start.seen, steps)
        scene = replace(
            self.start,
            view=tried.seen.view(),
            to_act=tried.seen.to_act,
            legal=legal_names(tried.seen),
            seen=tried.seen,
            draft=steps,
            chosen=step if tried.unveils else None,
        )
        return self._replace(scene=scene, earlier=[*self.earlier, self.scene], events=tried.events)

    def with_forced_steps(self) -> "_Draft":
        scene = self.scene
        if len(scene.legal) != 1 or self.is_complete() or not self.board.goes_without_saying(scene):
            return self
        return self.take(scene.legal[0]).with_forced_steps()

    def shown(self) -> list[str]:
        if not self.in_the_open or not self.scene.legal:
            return list(self.scene.legal)
        return self.board.open_actions(self.scene) or []

    def is_complete(self) -> bool:
        """A window ends a turn too, since the server may pass there in the seat's stead."""
        scene = self.scene
        if not scene.draft:
            return False
        return bool(scene.chosen) or not self.shown() or self.board.is_window(scene)

    def outcome(self) -> list[str]:
        """What the log would say of this seat; failing that, the names of the steps."""
        start, views = self.start, (scene.view for scene in self.earlier)
        labels = list(map(start.words.action, views, self.scene.draft))
        if self.in_the_open or not self.events:
            return labels
        lines = start.words.log([*start.events, *self.events], self.scene.view, start.open_log)
        own = [
            line.text
            for line in lines
            if line.event >= len(start.events)
            and line.seat in (start.seat, None)
            and not line.heading
        ]
        return own or labels
