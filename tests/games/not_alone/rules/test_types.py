import pytest
from pydantic import TypeAdapter

from spieltisch.games.not_alone.rules.event_types import Event
from spieltisch.games.not_alone.rules.view_types import View
from tests.games.not_alone.text.helpers import decisions, finished_games

VIEW, EVENTS = TypeAdapter(View), TypeAdapter(list[Event])


@pytest.mark.parametrize("seat", [None, 0, 1])
def test_views_have_exactly_the_declared_keys_and_types(seat):
    for game in [*(game for game, _ in decisions().values()), *finished_games()[:20]]:
        for view in (game.view(seat), game.position()):
            assert VIEW.validate_python(view, strict=True, extra="forbid") == view


@pytest.mark.parametrize("seat", [None, 0, 1])
def test_events_have_exactly_the_declared_keys_and_types(seat):
    for game in finished_games():
        events = game.events(seat)
        assert EVENTS.validate_python(events, strict=True, extra="forbid") == events
