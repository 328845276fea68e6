"""Puts a turn together from taps, on the seat's own knowledge, before anything is sent."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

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


def compose(board: Board, start: Scene, taps: Taps, in_the_open: bool = False) -> DraftTurn:
    """The turn after some taps. Raises `IllegalAction`.

    In the open, it offers only what everyone may see, and ends where a secret would be needed.
    """
    if start.seen is None or not start.legal:
        return DraftTurn(start)
    draft = _Builder(board, start, start.seen, in_the_open)
    draft.take_forced_steps()
    before = draft.scene
    for tap in taps:
        before = draft.scene
        for step in tap:
            draft.take(step)
        draft.take_forced_steps()

    scene, steps, is_complete = draft.scene, draft.steps, draft.is_complete()
    if not is_complete:
        scene = replace(scene, legal=draft.shown(scene))
    else:
        others = draft.shown(before) if taps else []
        if scene.chosen and len(steps) == len(before.draft) + 1:
            scene = replace(scene, legal=others, instead=others)
        else:
            scene = replace(scene, legal=(), instead=[one for one in others if [one] != taps[-1]])
    return DraftTurn(
        scene,
        steps,
        draft.outcome(),
        draft.warnings,
        is_complete,
        is_complete and bool(taps) and board.needs_confirming(start, steps),
        is_complete and board.may_go_quiet(start, steps),
    )


def legal_names(seen: Seen) -> list[str]:
    return [seen.action_name(action) for action in seen.legal_actions()]


class _Builder:
    def __init__(self, board: Board, start: Scene, seen: Seen, in_the_open: bool) -> None:
        self.board = board
        self.start = start
        self.seen = seen
        self.in_the_open = in_the_open
        self.scene = start
        self.steps: list[str] = []
        self.labels: list[str] = []
        self.warnings: list[str] = []
        self.events: list[Json] = []

    def take(self, step: str) -> None:
        before, steps = self.scene, [*self.steps, step]
        tried = preview(self.seen, steps)
        self.steps, self.events = steps, tried.events
        self.labels.append(before.words.action(before.view, step))
        warning = self.board.warning(before, step)
        if warning and warning not in self.warnings:
            self.warnings.append(warning)
        self.scene = replace(
            self.start,
            view=tried.seen.view(),
            events=tried.seen.events(),
            to_act=tried.seen.to_act,
            legal=legal_names(tried.seen),
            seen=tried.seen,
            draft=steps,
            chosen=step if tried.unveils else None,
        )

    def take_forced_steps(self) -> None:
        while (
            not self.is_complete()
            and len(self.scene.legal) == 1
            and self.board.goes_without_saying(self.scene)
        ):
            self.take(self.scene.legal[0])

    def shown(self, scene: Scene) -> list[str]:
        if not self.in_the_open or not scene.legal:
            return list(scene.legal)
        return self.board.open_actions(scene) or []

    def is_complete(self) -> bool:
        """A window ends a turn too, since the server may pass there in the seat's stead."""
        scene = self.scene
        if not self.steps:
            return False
        return bool(scene.chosen) or not self.shown(scene) or self.board.is_window(scene)

    def outcome(self) -> list[str]:
        """What the log would say of this seat; failing that, the names of the steps."""
        start = self.start
        if self.in_the_open or not self.events:
            return self.labels
        lines = start.words.log([*start.events, *self.events], self.scene.view, start.open_log)
        own = [
            line.text
            for line in lines
            if line.event >= len(start.events)
            and line.seat in (start.seat, None)
            and not line.heading
        ]
        return own or self.labels
