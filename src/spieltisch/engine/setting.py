"""What stays the same through a game, and is shared by its copies and samples."""

from typing import Any

from mypy_extensions import i64

from spieltisch.engine.features import idle_writers
from spieltisch.engine.history import Json
from spieltisch.engine.state import State
from spieltisch.engine.title import Title


class Setting:
    def __init__(self, title: Title, players: int, options: Json, revision: int) -> None:
        self.title = title
        self.revision = revision
        self.players = players
        self.options = options
        self.num_actions: i64 = len(title.action_names)
        self.observation_size: i64 = title.observation_sizes[players]
        self.writers = idle_writers(self.observation_size)
        self._undealt: State | None = None

    def undealt(self) -> State:
        """A new state from the box. Copying one is much faster than setting it up."""
        if self._undealt is None:
            self._undealt = self.title.set_up(self.players, self.options, self.revision)
        return self._undealt.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return Setting, (self.title, self.players, self.options, self.revision)
