"""Who may start a table, and how many."""

import hmac
import secrets

from spieltisch.engine.errors import N_
from spieltisch.server import limits
from spieltisch.server.clock import Clock
from spieltisch.server.errors import Refusal
from spieltisch.server.limits import Throttle
from spieltisch.server.people import holdings
from spieltisch.server.people.caller import Caller
from spieltisch.server.settings import Settings
from spieltisch.server.storage import rows
from spieltisch.server.storage.store import Store


class Admission:
    def __init__(self, settings: Settings, clock: Clock, store: Store) -> None:
        self._settings, self._store = settings, store
        self._new_tables = Throttle(limits.NEW_TABLES, clock, settings.rate_limit)
        self._guesses = Throttle(limits.GUESSES, clock, enabled=True)

    def check_password(self, caller: Caller, given: str) -> None:
        if not (expected := self._settings.password):
            return
        if not given:
            raise Refusal(403, N_("On this server, starting a table needs the password."))
        self._guesses.take(caller.address)
        if not secrets.compare_digest(given.encode(), expected.encode(errors="replace")):
            raise Refusal(403, N_("That is not the password of this server."))
        self._guesses.give_back(caller.address)

    async def admit(self, caller: Caller, is_finished: bool = False) -> str:
        """Returns what the table is to be counted under."""
        self._new_tables.take(caller.address)
        read = self._store.read
        address = hmac.digest(self._store.secret.encode(), caller.address.encode(), "sha256").hex()[
            :16
        ]
        if not self._settings.rate_limit:
            return address
        if await read(holdings.count_tables, caller.digest) >= limits.TABLES_PER_PERSON:
            sentence = N_("You have %(most)s tables, which is the limit. Delete some first.")
            raise Refusal(409, sentence, most=limits.TABLES_PER_PERSON)
        if await read(rows.started_from, address) >= limits.TABLES_PER_ADDRESS:
            sentence = N_(
                "Your network has started %(most)s tables, which is the limit. Delete some first."
            )
            raise Refusal(409, sentence, most=limits.TABLES_PER_ADDRESS)
        if not is_finished and await read(rows.unfinished) >= self._settings.max_tables:
            raise Refusal(429, N_("This server has too many unfinished games to start another."))
        return address
