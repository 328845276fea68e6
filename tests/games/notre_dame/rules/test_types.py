import pytest
from pydantic import TypeAdapter

from spieltisch.games.notre_dame.rules.event_types import Event
from spieltisch.games.notre_dame.rules.view_types import View
from tests.games.notre_dame.rules.helpers import random_game

VIEW, EVENTS = TypeAdapter(View), TypeAdapter(list[Event])


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_views_and_events_have_exactly_the_declared_keys_and_types(players):
    for game in random_game(players, seed=players):
        for view in (game.view(None), game.view(0), game.position()):
            assert VIEW.validate_python(view, strict=True, extra="forbid") == view
    for seat in (None, 0):
        events = game.events(seat)
        assert EVENTS.validate_python(events, strict=True, extra="forbid") == events
