"""Starts a game of any title by its name."""

import os
import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spieltisch.engine import records, starts
from spieltisch.engine.draws import Draws, fresh_draws
from spieltisch.engine.errors import BadInput, BadPosition, brief
from spieltisch.engine.game import Game, setting_of
from spieltisch.engine.rng import seeded
from spieltisch.engine.slots import Slot
from spieltisch.registry import find_title

if TYPE_CHECKING:
    from spieltisch.engine.batch import Batch


def new_game(name: str, players: int = 4, seed: int | None = None, **options: Any) -> Game:
    """A freshly dealt game. The same seed gives the same deal; without one, each differs."""
    title = find_title(name)
    if options:
        options = {key: _plain(value) for key, value in options.items()}
    if title.has_components and isinstance(options.get("components"), str | os.PathLike):
        options["components"] = title.read_components(Path(options["components"]))
    return starts.from_box(title, players, options, _draws(seed))


def new_batch(
    name: str, size: int = 1024, players: int = 4, seed: int | None = None, **options: Any
) -> "Batch":
    """Games that are stepped together. Each place deals the same games whatever the size."""
    from spieltisch.engine.batch import Batch, checked_size  # It loads NumPy; pages need none.

    setting = setting_of(new_game(name, players, 0, **options))
    return Batch(setting, [Slot() for _ in range(checked_size(size))], _or_random(seed))


def from_position(position: dict[str, Any], seed: int | None = 0) -> Game:
    """A game from a position at the start of a round. Raises `BadPosition`."""
    if not isinstance(position, dict):
        raise BadPosition(f"A position is a JSON object, not {brief(position)}.")
    try:
        title = find_title(position.get("game"))
    except BadInput as error:
        raise BadPosition("%(cause)s", cause=error) from None
    return starts.from_position(title, position, _draws(seed))


def replay(record: dict[str, Any], seed: int | None = 0) -> Game:
    """The game after a record's last move; the seed is for later draws. Raises `BadRecord`."""
    return records.replay(record, find_title, _draws(seed))


def _plain(value: Any) -> Any:
    """A program may well pass NumPy's values, or a tuple for a list."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, tuple) else value


def _draws(seed: int | None) -> Draws:
    return fresh_draws(seeded(_or_random(seed), "deal"))


def _or_random(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else seed
