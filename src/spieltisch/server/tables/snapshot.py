"""What a page is drawn from."""

from dataclasses import dataclass

from spieltisch.engine.game import Seen
from spieltisch.engine.history import Json
from spieltisch.server.tables.schemas import Line, Own, TableInfo


@dataclass(frozen=True)
class Snapshot:
    """All that one viewer may know of a table. Nothing in it leads to the real game."""

    table: TableInfo
    seat: int | None
    """`None` for a spectator, and for the creator's token."""
    is_creator: bool
    seen: Seen | None
    """For `engine.preview` and hints. `None` for a spectator and before the start."""
    view: Json | None
    """`None` until all seats are taken."""
    events: list[Json]
    events_at_last_move: int
    """The events from this index on are new since the seat's last move."""
    to_act: tuple[int, ...]
    legal_actions: list[str]
    prompt: int | None
    is_over: bool
    """Also true of an abandoned table, which has no winners."""
    winners: tuple[int, ...]
    update: int
    talk: list[Line]
    present: list[int]
    """The seats whose people have the table open."""
    own: Own | None
