"""The two ways in which a game starts: from the box, or from a position.

Without a revision of the rules, it is played by the newest.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

from spieltisch.engine.draws import Draws
from spieltisch.engine.errors import N_, BadInput, BadPosition
from spieltisch.engine.game import Game, start
from spieltisch.engine.history import Json, detached
from spieltisch.engine.limits import check_json
from spieltisch.engine.setting import Setting
from spieltisch.engine.title import Title


def from_box(
    title: Title,
    players: object,
    options: Mapping[str, Any],
    draws: Draws,
    revision: int | None = None,
) -> Game:
    if options:
        check_json(dict(options), N_("The options"))
    setting = _setting(title, players, options, revision)
    return start(setting, setting.undealt(), draws)


def from_position(title: Title, position: Json, draws: Draws, revision: int | None = None) -> Game:
    try:
        check_json(position, N_("A position"))
        seats, options = position.get("seats"), position.get("options", {})
        if not isinstance(seats, list):
            raise BadPosition('A position needs "seats", a list with one entry for each player.')
        if not isinstance(options, dict):
            raise BadPosition('The "options" of a position must be an object.')
        setting = _setting(title, len(seats), options, revision)
    except BadInput as error:
        raise BadPosition("%(cause)s", cause=error) from None
    # The record holds the options already.
    kept = detached({key: value for key, value in position.items() if key != "options"})
    return start(setting, title.arrange(position, setting.options, setting.revision), draws, kept)


def _setting(
    title: Title, players: object, options: Mapping[str, Any], revision: int | None
) -> Setting:
    seats = title.check_players(players)
    if not options:
        return _usual_setting(title, seats, revision or title.revision)
    return Setting(title, seats, title.options_for(seats, options), revision or title.revision)


@cache
def _usual_setting(title: Title, players: int, revision: int) -> Setting:
    return Setting(title, players, title.options_for(players, {}), revision)
