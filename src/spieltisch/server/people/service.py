"""What a browser can do as a person. Every method may raise `Refusal`."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

import sqlalchemy as sa
from pydantic import ValidationError

from spieltisch.engine.errors import N_
from spieltisch.server import limits
from spieltisch.server.clock import Clock
from spieltisch.server.errors import Refusal
from spieltisch.server.limits import Throttle
from spieltisch.server.people import holdings, rows
from spieltisch.server.people.caller import Caller
from spieltisch.server.storage.rows import metadata_of
from spieltisch.server.storage.store import Store
from spieltisch.server.tables import tokens
from spieltisch.server.tables.tokens import Held

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
_CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
_CODE_LENGTH = 10
_VISIT_SECONDS = 3_600
_MOST_TABLES, _MOST_DEVICES = 2_000, 50


class People:
    def __init__(self, store: Store, clock: Clock, rate_limit: bool) -> None:
        self._store, self._clock = store, clock
        self._new_people = Throttle(limits.NEW_PEOPLE, clock, rate_limit)
        # Not lifted with the other rates, since it protects people and not the server.
        self._guesses = Throttle(limits.GUESSES, clock, enabled=True)
        self._held: dict[str, dict[str, list[Held]]] = {}
        """By table and device."""

    def invalidate(self) -> None:
        self._held = {}

    async def held(self, caller: Caller, table_id: str) -> list[Held]:
        """Some may no longer open anything."""
        if not caller.key or not tokens.could_be_id(table_id):
            return []
        if self._store.is_shared or len(self._held) > _MOST_TABLES:
            self.invalidate()
        # A write meanwhile replaces the cache, so what is read here cannot outlast it.
        cache, device = self._held.setdefault(table_id, {}), caller.digest
        if (held := cache.get(device)) is None:
            if len(cache) > _MOST_DEVICES:
                cache.clear()
            held = cache[device] = await self._store.read(holdings.at_table, device, table_id)
        return held

    async def resolve(self, caller: Caller, table_id: str, token: str) -> str:
        """A handle becomes what it stands for, if the caller's person holds that."""
        held = await self.held(caller, table_id)
        return next((digest for digest in held if tokens.handle(digest) == token), token)

    async def listed(self, caller: Caller) -> list[tuple[str, Held]]:
        return await self._store.read(holdings.listed, caller.digest) if caller.key else []

    async def adopt(self, caller: Caller, keys: Sequence[tuple[str, str]]) -> dict[str, str]:
        """Of each table and token. Returns the handles of the tokens that the person now holds."""
        if not caller.key or not keys:
            return {}
        if not (valid := await self._store.read(_valid, keys)):
            return {}

        def hold(db: sa.Connection) -> None:
            for table_id, token, name in valid:
                person = rows.ensure_person(db, caller, self._clock.now(), name)
                holdings.add(db, person, table_id, tokens.hashed(token), self._clock.now())

        try:
            await self._store.transact(hold)
        finally:
            for table_id, _, _ in valid:  # On a busy server, forgetting all would never end.
                self._held.pop(table_id, None)
        return {token: tokens.handle(tokens.hashed(token)) for _, token, _ in valid}

    async def release(self, caller: Caller, table_id: str, digests: Iterable[str] | None) -> None:
        if tokens.could_be_id(table_id):
            await self._if_known(caller, holdings.release, table_id, digests)

    async def note_visit(self, caller: Caller) -> None:
        """For the list of devices and the language of alerts. A page does not fail over it."""
        with suppress(Refusal):
            last, now = await self._store.read(rows.last_visit, caller), self._clock.now()
            if last and (abs(now - last[0]) > _VISIT_SECONDS or last[1] != caller.language):
                await self._store.transact(rows.note_visit, caller, now)

    async def profile(self, caller: Caller) -> rows.Profile | None:
        return await self._store.read(rows.profile, caller)

    async def name_of(self, caller: Caller) -> str:
        profile = await self.profile(caller) if caller.key else None
        return profile.name if profile else ""

    async def rename(self, caller: Caller, name: str) -> None:
        await self.as_person(caller, rows.rename, name)

    async def subscribe(self, caller: Caller, subscription: str | None) -> None:
        await self.as_person(caller, lambda db, _: rows.subscribe(db, caller, subscription))

    async def sign_out(self, caller: Caller, handle: str) -> None:
        await self._if_known(caller, rows.sign_out, handle)

    async def delete(self, caller: Caller) -> None:
        await self._if_known(caller, rows.delete)

    async def new_code(self, caller: Caller) -> str:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        await self.as_person(
            caller, rows.replace_code, code, self._clock.now() + limits.CODE_SECONDS
        )
        return f"{code[:5]}-{code[5:]}"

    async def new_recovery_code(self, caller: Caller) -> str:
        await self.as_person(caller, rows.replace_code, code := tokens.new_token(), None)
        return code

    async def owner_of(self, caller: Caller, typed: str) -> str:
        """The name of the person whom a code would make of this device."""
        self._guesses.take(caller.address)
        _, name = await self._store.read(
            rows.owner_of_code, caller, _code(typed), self._clock.now()
        )
        self._guesses.give_back(caller.address)
        return name

    async def redeem(self, caller: Caller, typed: str) -> None:
        _check_cookie(caller)
        await self.owner_of(caller, typed)
        await self.transact(rows.redeem, caller, _code(typed), self._clock.now())

    async def as_person(
        self, caller: Caller, work: Callable[[sa.Connection, str, *Ts], T], *args: *Ts
    ) -> T:
        """`work` gets the id of the caller's person, who is made if need be."""
        _check_cookie(caller)
        if await self._store.read(rows.person_of, caller) is None:
            self._new_people.take(caller.address)
        now = self._clock.now()
        return await self.transact(lambda db: work(db, rows.ensure_person(db, caller, now), *args))

    async def transact(self, work: Callable[[sa.Connection, *Ts], T], *args: *Ts) -> T:
        """For whatever may change who holds a token."""
        try:
            return await self._store.transact(work, *args)
        finally:
            self.invalidate()

    async def _if_known(
        self, caller: Caller, work: Callable[[sa.Connection, str, *Ts], None], *args: *Ts
    ) -> None:
        if person := await self._store.read(rows.person_of, caller):
            await self.transact(work, person, *args)


def _valid(db: sa.Connection, keys: Sequence[tuple[str, str]]) -> list[tuple[str, str, str]]:
    """Each with its seat's name."""
    found = []
    for table_id, token in keys:
        with suppress(Refusal, ValidationError):
            meta = metadata_of(db, table_id)
            seat = meta.viewer(token).seat
            found.append((table_id, token, "" if seat is None else meta.seats[seat].name))
    return found


def _code(typed: str) -> str:
    """A short code however it is typed, or the code of a pasted link."""
    text = typed.rpartition("#")[2].strip()
    short = "".join(filter(str.isalnum, text)).upper()
    return short if len(short) == _CODE_LENGTH else text


def _check_cookie(caller: Caller) -> None:
    if not caller.key:
        raise Refusal(403, N_("This needs a cookie. Allow cookies for this site, and reload."))
