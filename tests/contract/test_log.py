"""A page words only the end of the log, and that must read as it does in the whole."""

import pytest

from spieltisch.i18n.language import language
from spieltisch.i18n.wording import wording
from tests.contract.helpers import dealt, finished, in_every_game


@in_every_game
@pytest.mark.parametrize("open_log", [False, True])
def test_the_log_since_an_event_is_the_end_of_the_whole_log(name, open_log):
    game = dealt(name, 3, seed=1)
    view = game.view(1)  # That of a finished game would open the log.
    finished(game, seed=1)
    words, events = wording(name, language("en"), ["Ann", "Bo", "Cy"], 1), game.events(1)
    whole = words.log(events, view, open_log)
    assert len(whole) > 50
    for since in range(len(events) + 1):
        end = [line for line in whole if line.event >= since]
        assert words.log(events, view, open_log, since) == end
