"""Draws a finished game at one of its steps: with all secrets open, or as a decision to retry."""

from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from spieltisch.engine.game import Game
from spieltisch.i18n.coach import percent, prestige
from spieltisch.i18n.language import Language
from spieltisch.i18n.wording import wording
from spieltisch.server.coach.schemas import CostlyMove
from spieltisch.server.tables.names import seat_names
from spieltisch.web.board import board_for
from spieltisch.web.device import Device, PageState, scene_of
from spieltisch.web.scene import Scene
from spieltisch.web.table_page import base_context, board_and_hand, plain_choices, recent_log
from spieltisch.web.templating import render

GIVING_UP = "?"
"""The tap that asks for the answer."""


def draw_retry(
    device: Device,
    page_state: PageState,
    language: Language,
    game: Game,
    seat: int,
    found: CostlyMove,
) -> Markup:
    """As the seat saw it. A tap is an attempt, and the answer shows once one is right."""
    public, seen = device.public, game.seen_by(seat)
    board, legal = board_for(game.name), [*map(seen.action_name, seen.legal_actions())]
    tried = page_state.taps[-1][0] if page_state.taps else ""
    is_answered = tried in (GIVING_UP, *found.sound)
    scene = Scene(
        view=seen.view(),
        events=seen.events(),
        words=wording(game.name, language, seat_names(public.table, language), seat),
        to_act=game.to_act,
        legal=legal,
        seen=seen,
        chosen=found.better.actions[0] if tried == GIVING_UP else tried,
        open_log=public.table.open_log,
    )
    lines = scene.words.log(scene.events, scene.view, scene.open_log)
    state = {"step": found.step, "taps": [], "endings": {}}
    return render(
        "coach/retry.html",
        language,
        **base_context(device, page_state, language, public, state),
        **board_and_hand(game.name, board, scene, with_hand=True),
        choices=plain_choices(scene, scene.view),
        progress=board.progress(scene),
        found=found,
        tried=tried if tried in legal else "",
        is_answered=is_answered,
        percent=partial(percent, language=language),
        prestige=partial(prestige, language=language),
        log=recent_log(lines, page_state, public),
    )


def draw_replay(
    device: Device, page_state: PageState, language: Language, games: Sequence[Game]
) -> Markup:
    public = device.public
    board, step = board_for(public.table.game), min(page_state.step or 0, len(games) - 1)
    game = games[step]
    scene = Scene(
        view=game.position(),
        events=game.events(None),
        words=scene_of(public, language).words,
        to_act=game.to_act,
        winners=game.winners,
        mode="replay",
        open_log=True,
    )
    lines = scene.words.log(scene.events, scene.view, open_log=True)
    return render(
        "table/replay.html",
        language,
        **base_context(device, page_state, language, public, {"step": step}),
        **board_and_hand(game.name, board, scene, with_hand=False),
        progress=board.progress(scene),
        step=step,
        last_step=len(games) - 1,
        move=_move(games[step - 1], game, scene) if step else None,
        log=recent_log(lines, page_state, public),
    )


def _move(before: Game, after: Game, scene: Scene) -> tuple[int, str]:
    """Who made the move between two steps of a replay, and its label."""
    seat, action = after.record()["moves"][len(before.record()["moves"])]
    words = wording(after.name, scene.language, scene.names, seat)
    return seat, words.action(before.view(seat), action)
