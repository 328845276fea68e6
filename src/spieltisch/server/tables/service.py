"""What pages and the JSON API can do. Every method may raise `Refusal`.

Those that return bytes return the state of the token's holder, as JSON.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

import sqlalchemy as sa
from pydantic import ValidationError

from spieltisch.engine import records
from spieltisch.engine.errors import BadRecord
from spieltisch.engine.game import Game
from spieltisch.engine.history import Json
from spieltisch.games import find_title, game_names
from spieltisch.i18n.language import Language
from spieltisch.server import limits
from spieltisch.server.autoplay.scheduler import Scheduler
from spieltisch.server.clock import Clock
from spieltisch.server.errors import Refusal, damaged_table
from spieltisch.server.limits import Throttle
from spieltisch.server.people import holdings
from spieltisch.server.people.caller import Caller
from spieltisch.server.people.service import People
from spieltisch.server.settings import Settings
from spieltisch.server.storage import rows
from spieltisch.server.storage.store import Store
from spieltisch.server.tables import schemas, tokens, visibility
from spieltisch.server.tables.admission import Admission
from spieltisch.server.tables.commands import creation, moves, recovery, seating, timing
from spieltisch.server.tables.metadata import Viewer
from spieltisch.server.tables.model import Table
from spieltisch.server.tables.presence import Presence
from spieltisch.server.tables.repository import Repository
from spieltisch.server.tables.talk import recorded

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
Command = Callable[[Table, str | None, *Ts], None]
Key = tuple[str, str | None]
"""A table's id and a token."""
WAIT_SECONDS = 20


class TableService:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        store: Store,
        repository: Repository,
        presence: Presence,
        scheduler: Scheduler,
        people: People,
        defaults: dict[str, Json],
    ) -> None:
        self._settings, self._clock, self._store = settings, clock, store
        self._repository, self._presence, self._scheduler = repository, presence, scheduler
        self._defaults = defaults
        self._people, self.admission = people, Admission(settings, clock, store)
        self._talk = Throttle(limits.TALK, clock, settings.rate_limit)
        self._is_shut_down = False

    def shutdown(self) -> None:
        self._is_shut_down = True
        for table in self._repository.watched():
            self._repository.notify(table.id)

    def offer(self) -> schemas.Offer:
        games = [
            schemas.GameInfo(
                name=title.name,
                players=list(title.player_counts),
                options={name: list(values) for name, values in title.choices.items()},
                house_rules={name: list(rule.values) for name, rule in title.house_rules.items()},
                phrases=list(title.phrases),
            )
            for title in map(find_title, game_names())
        ]
        return schemas.Offer(games=games, bots=list(self._settings.offered_bots))

    async def snapshot(self, table_id: str, token: str | None) -> visibility.Snapshot:
        """All that a page may show to the holder of this token."""
        table = await self._repository.read(table_id)
        return visibility.snapshot(table, table.meta.viewer(token), self._presence.seats(table_id))

    async def snapshots(
        self, table_id: str, held: Sequence[str]
    ) -> tuple[visibility.Snapshot, list[visibility.Snapshot | None]]:
        """Of one moment: a spectator's, and one for each token that is valid."""
        table, present = await self._repository.read(table_id), self._presence.seats(table_id)
        viewers = map(table.meta.holder, held)
        own = [viewer and visibility.snapshot(table, viewer, present) for viewer in viewers]
        return visibility.snapshot(table, Viewer(), present), own

    async def pulse(self, table_id: str, hello: schemas.Hello) -> Json:
        """What a brief live connection would say, for a client that cannot open one."""
        table = await self._repository.read(table_id)
        seat = table.meta.viewer(hello.token).seat
        if not hello.away:
            self._presence.touch(table_id, seat)
            self._scheduler.schedule(table, bots=False)
        return {"update": visibility.update(table, seat), "present": self._presence.seats(table_id)}

    def default_options(self, game: str) -> Json:
        return self._defaults.get(game, {})

    async def state(self, table_id: str, token: str | None, since: int, talk_since: int) -> bytes:
        table = await self._repository.read(table_id)
        return visibility.state(table, table.meta.viewer(token).seat, since, talk_since)

    async def wait_for_turn(self, table_id: str, token: str | None) -> None:
        with self._repository.subscribe(table_id) as changed, suppress(TimeoutError):
            async with self._clock.timeout(WAIT_SECONDS):
                while not self._is_shut_down:
                    changed.clear()
                    meta = (await self._repository.read(table_id)).meta
                    if meta.has_ended or meta.asks_person(meta.viewer(token).seat):
                        return
                    await changed.wait()

    async def summaries(self, keys: Sequence[Key], with_events: bool = True) -> schemas.Summaries:
        """From what is stored, without a replay."""
        found = await self._store.read(lambda db: [_summary(db, *key, with_events) for key in keys])
        listed = [summary for summary in found if summary is not None]
        listed.sort(key=lambda s: (not s.waiting, s.table.status in schemas.ENDED, -s.created))
        gone = [key[0] for key, summary in zip(keys, found, strict=True) if summary is None]
        return schemas.Summaries(tables=listed, gone=gone)

    async def record(self, table_id: str) -> Json:
        """From what is stored, so even a table that no longer replays gives its moves."""
        return visibility.record(*await self._stored(rows.record_parts, table_id))

    async def headed_record(self, table_id: str, language: Language) -> str:
        """As text, with the names, the date and the talk."""
        meta, header, turns = await self._stored(rows.record_parts, table_id)
        record = visibility.record(meta, header, turns)
        record |= recorded(await self._stored(rows.talk_of, table_id))
        return records.dumps(record | visibility.record_heading(meta.info(table_id), language))

    async def held(self, caller: Caller, table_id: str) -> dict[Viewer, str]:
        """A handle for each seat that the caller's person holds, and for a host's rights."""
        held = await self._people.held(caller, table_id)
        meta = (await self._repository.read(table_id)).meta
        return {viewer: tokens.handle(each) for each in held if (viewer := meta.holder(each))}

    async def forget_seat(self, caller: Caller, table_id: str, token: str) -> None:
        meta = (await self._repository.read(table_id)).meta
        digests = meta.seats[meta.seat_of(token)].digests
        await self._people.release(caller, table_id, [digest for digest in digests if digest])

    async def history(self, table_id: str) -> list[Game]:
        """A finished game after the deal, and after each move."""
        steps = records.steps(await self.record(table_id), find_title)
        try:
            return await asyncio.to_thread(lambda: [game.copy() for game in steps])
        except BadRecord:
            raise damaged_table() from None

    async def create(self, request: schemas.NewTable, caller: Caller, key: str) -> schemas.Created:
        defaults, bots = self.default_options(request.game), self._settings.offered_bots
        table, _ = creation.new_table(request, defaults, bots, self._clock.now(), key)
        return await self._add(table, await self.admission.admit(caller), caller, key)

    async def fork(
        self, game: Game, request: schemas.Fork, caller: Caller, key: str
    ) -> schemas.Created:
        address, bots = await self.admission.admit(caller), self._settings.offered_bots
        table = await asyncio.to_thread(
            creation.fork_of, game, request, bots, self._clock.now(), key
        )
        return await self._add(table, address, caller, key)

    async def open_record(self, data: bytes, caller: Caller, key: str) -> schemas.Created:
        address = await self.admission.admit(caller, is_finished=True)
        table = await asyncio.to_thread(creation.from_record, data, self._clock.now(), key)
        return await self._add(table, address, caller, key)

    async def _add(self, table: Table, address: str, caller: Caller, key: str) -> schemas.Created:
        await self._repository.add(table, address)
        created = creation.created_with(key, await self._repository.read(table.id))
        # In the order of the request, whose first seat is the caller's and gives them their name.
        own = (tokens.new_token(key, f"seat {number}") for number in range(len(created.tokens)))
        held = [*(token for token in own if token in created.tokens), created.creator_token]
        await self._people.adopt(caller, [(table.id, token) for token in held])
        return created

    async def rematch(
        self, table_id: str, token: str | None, caller: Caller, changes: Json | None = None
    ) -> schemas.Rematch:
        # Each of these steps can be repeated, so a crash between them does no harm.
        old = await self._repository.change(table_id, seating.propose_rematch, token)
        new_id = old.meta.rematch
        assert new_id is not None
        assert token is not None
        if old.meta.is_rematch_pending:
            address = await self.admission.admit(caller)
            options = creation.changed_options(old, changes, self.default_options(old.meta.game))
            held = await self._people.transact(holdings.carry_over, table_id, new_id)
            new = creation.rematch_of(old, new_id, options, held, self._clock.now())
            await self._repository.add(new, address)
            await self._repository.change(table_id, seating.settle_rematch)
        if isinstance(token, tokens.Held):
            seat = (await self._repository.read(new_id)).meta.viewer(token).seat
            await self._people.adopt(caller, [(new_id, token)])
            return schemas.Rematch(id=new_id, seat=seat, token=tokens.handle(token))
        new = await self._repository.change(new_id, seating.inherit, token)
        new_token = tokens.successor(token, new_id)
        return schemas.Rematch(id=new_id, seat=new.meta.viewer(new_token).seat, token=new_token)

    async def claim(
        self, table_id: str, request: schemas.Claim, caller: Caller, key: str
    ) -> schemas.Seated:
        new = tokens.new_token(key, f"claim {table_id}")
        table = await self._repository.change(table_id, seating.claim, request, new)
        await self._people.adopt(caller, [(table_id, new)])
        return schemas.Seated(id=table_id, seat=table.meta.seat_of(new), token=new)

    async def free(self, table_id: str, token: str | None, seat: int) -> None:
        await self._repository.change(table_id, self._rate_limited(seating.free), token, seat)

    async def relink(self, table_id: str, token: str | None, seat: int, key: str) -> schemas.Seated:
        new, command = tokens.new_token(key, f"link {seat}"), self._rate_limited(recovery.relink)
        table = await self._repository.change(table_id, command, token, seat, new)
        return schemas.Seated(id=table_id, seat=table.meta.seat_of(new), token=new)

    async def own_link(self, table_id: str, token: str, caller: Caller) -> str:
        """A token for a seat's link. A person's device has none, and gets one of its own."""
        if not isinstance(token, tokens.Held):
            return token
        spare = tokens.new_token(caller.key, f"{table_id} {token}")
        await self._repository.change(table_id, recovery.add_link, token, spare)
        return spare

    async def vote_for_host(
        self, table_id: str, token: str | None, seat: int, key: str
    ) -> schemas.Restored:
        new = tokens.new_token(key, "seat"), tokens.new_token(key, "host")
        command, present = (
            self._rate_limited(recovery.vote_for_host),
            self._presence.seats(table_id),
        )
        table = await self._repository.change(table_id, command, token, seat, new, present)
        if not table.meta.admits(new[0]):
            return schemas.Restored(token=None, creator_token=None)
        return schemas.Restored(token=new[0], creator_token=new[1])

    async def nudge(self, table_id: str, token: str | None, seat: int) -> None:
        command, present = self._rate_limited(timing.nudge), self._presence.seats(table_id)
        await self._repository.change(table_id, command, token, seat, self._clock.now(), present)

    async def pause(self, table_id: str, token: str | None, days: int) -> None:
        command = self._rate_limited(timing.pause)
        await self._repository.change(table_id, command, token, days, self._clock.now())

    async def change_table(
        self, table_id: str, token: str | None, request: schemas.TableChange
    ) -> None:
        await self.execute(table_id, token, seating.change_table, request, self._clock.now())

    async def move(
        self, table_id: str, token: str | None, request: schemas.Move, since: int, talk_since: int
    ) -> bytes:
        return visibility.state(*await self._move(table_id, token, request), since, talk_since)

    async def commit_move(self, table_id: str, token: str | None, request: schemas.Move) -> int:
        """For a caller that needs only the seat's new `update`."""
        return visibility.update(*await self._move(table_id, token, request))

    async def _move(
        self, table_id: str, token: str | None, request: schemas.Move
    ) -> tuple[Table, int]:
        table = await self._repository.change(table_id, moves.move, token, request)
        seat = table.meta.seat_of(token)
        self._presence.touch(table_id, seat)
        self._scheduler.schedule(table, bots=False)
        return table, seat

    async def execute(
        self, table_id: str, token: str | None, command: Command[*Ts], *arguments: *Ts
    ) -> None:
        await self._repository.change(table_id, command, token, *arguments)

    async def say(self, table_id: str, token: str | None, request: schemas.Say) -> None:
        await self.execute(table_id, token, self._rate_limited(moves.say), request)

    async def hand_over(self, table_id: str, token: str | None, seat: int, bot: str | None) -> None:
        command = self._rate_limited(seating.hand_over)
        await self.execute(table_id, token, command, seat, bot, self._settings.offered_bots)

    async def delete(self, table_id: str, token: str | None) -> None:
        # From the metadata alone, so that a table with damaged moves can be deleted too.
        (await self._stored(rows.metadata_of, table_id)).check_creator(token)
        await self._repository.delete(table_id)

    async def _stored(self, query: Callable[[sa.Connection, str], T], table_id: str) -> T:
        try:
            return await self._store.read(query, table_id)
        except ValidationError:
            raise damaged_table() from None

    def _rate_limited(self, command: Command[*Ts]) -> Command[*Ts]:
        """A command that adds a line of talk, or a notice, counts against the rate of talk."""

        def counted(table: Table, token: str | None, /, *arguments: *Ts) -> None:
            command(table, token, *arguments)
            self._talk.take(token)

        return counted


def _summary(
    connection: sa.Connection, table_id: str, token: str | None, with_events: bool
) -> schemas.Summary | None:
    try:
        meta = rows.metadata_of(connection, table_id)
        seat = meta.viewer(token).seat
        events = []
        if with_events and seat is not None and not meta.has_ended:
            events = rows.events_since(connection, table_id, meta.seats[seat].last_move.turns)
    except (Refusal, ValidationError):
        return None
    return visibility.summary(table_id, meta, seat, events)
