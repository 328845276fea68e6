"""Runs the API without the pages, which start more slowly."""

from spieltisch.server import running
from spieltisch.server.app import create_app
from spieltisch.server.settings import Settings

if __name__ == "__main__":
    settings = Settings()
    listener = running.bind(settings.host, settings.port)
    url = f"http://{settings.host}:{listener.getsockname()[1]}"
    running.run(create_app(settings), listener, lambda: print(url, flush=True))
