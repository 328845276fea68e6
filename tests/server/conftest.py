import time
from contextlib import ExitStack, contextmanager

import pytest

from spieltisch.server.app import create_app
from spieltisch.server.settings import Settings
from tests.server.clock import ManualClock
from tests.server.helpers import OWN_BOTS, client, serving


@contextmanager
def started(**settings):
    """Its clock stands still: see `elapse`."""
    settings = Settings(**{"rate_limit": False, "bots": OWN_BOTS} | settings)
    app = create_app(settings, ManualClock(time.time()))
    with serving(app) as url, client(url) as api:
        api.app = app
        yield api


@pytest.fixture(scope="session")
def api(tmp_path_factory):
    """A client of the server that most tests share."""
    with started(data=tmp_path_factory.mktemp("tables")) as api:
        yield api


@pytest.fixture
def start(tmp_path):
    """Starts a server with other settings. `start.stop()` stops all that it has started."""
    with ExitStack() as servers:

        def start(**settings):
            return servers.enter_context(started(**{"data": tmp_path} | settings))

        start.stop = servers.close
        yield start
