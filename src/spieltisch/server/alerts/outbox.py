"""Alerts that are yet to be sent. Each function runs inside its caller's transaction."""

from collections import defaultdict
from typing import NamedTuple

import sqlalchemy as sa
from pydantic import TypeAdapter

from spieltisch.server.people import holdings
from spieltisch.server.storage.schema import alerts, devices, groups
from spieltisch.server.tables import tokens
from spieltisch.server.tables.metadata import Alert
from spieltisch.server.tables.model import Table

LEASE_SECONDS = 60
"""If the process that took an alert has not settled it by then, it has died."""
LONGEST_DELAY = 3_600
_ALERT = TypeAdapter(Alert)


class Parcel(NamedTuple):
    """For a device or for a group."""

    id: str
    table_id: str
    device: str | None
    group_id: str | None
    alert: Alert
    attempts: int


def add(db: sa.Connection, table: Table, now: float) -> None:
    for alert in table.alerts:
        for person, waits in _called(db, table, alert).items():
            subscribed = devices.c.person_id == person, devices.c.subscription.is_not(None)
            for device in db.scalars(sa.select(devices.c.digest).where(*subscribed)).all():
                _insert(db, table, Alert(alert.kind, waits), now, device=device)
        has_webhook = sa.exists().where(
            groups.c.id == table.meta.group, groups.c.webhook.is_not(None)
        )
        if table.meta.group and db.scalar(sa.select(has_webhook)):
            _insert(db, table, alert, now, group_id=table.meta.group)


def _called(db: sa.Connection, table: Table, alert: Alert) -> dict[str, dict[int, float]]:
    """Those who hold an awaited seat. One who holds every seat keeps nobody waiting."""
    held: dict[str, set[int]] = defaultdict(set)
    for person, digest in holdings.holders(db, table.id) if alert.waits else ():
        held[person] |= {at for at, seat in enumerate(table.meta.seats) if digest in seat.digests}
    return {
        person: {seat: alert.waits[seat] for seat in seats & alert.waits.keys()}
        for person, seats in held.items()
        if seats & alert.waits.keys() and len(seats) < table.meta.people
    }


def _insert(db: sa.Connection, table: Table, alert: Alert, now: float, **target: str) -> None:
    row = {"id": tokens.new_id(), "table_id": table.id, "alert": _ALERT.dump_json(alert).decode()}
    db.execute(alerts.insert().values(**row, **target, due=now, attempts=0))


def _is_due(now: float) -> sa.ColumnElement[bool]:
    """One that lies further ahead than any delay is from before the clock was set back."""
    return sa.or_(alerts.c.due <= now, alerts.c.due > now + 2 * LONGEST_DELAY)


def has_due(db: sa.Connection, now: float) -> bool:
    return bool(db.scalar(sa.select(sa.exists().where(_is_due(now)))))


def take(db: sa.Connection, now: float, most: int) -> list[Parcel]:
    query = alerts.select().where(_is_due(now)).order_by(alerts.c.due).limit(most)
    found = db.execute(query.with_for_update(skip_locked=True)).all()
    taken = alerts.update().where(alerts.c.id.in_([row.id for row in found]))
    db.execute(taken.values(due=now + LEASE_SECONDS, attempts=alerts.c.attempts + 1))
    return [
        Parcel(
            row.id,
            row.table_id,
            row.device,
            row.group_id,
            _ALERT.validate_json(row.alert),
            row.attempts + 1,
        )
        for row in found
    ]


def recipient(db: sa.Connection, parcel: Parcel) -> tuple[str | None, str]:
    """The subscription or webhook as JSON, and a device's language."""
    if parcel.device is None:
        return db.scalar(sa.select(groups.c.webhook).filter_by(id=parcel.group_id)), ""
    row = db.execute(devices.select().filter_by(digest=parcel.device)).first()
    return (row.subscription, row.language) if row else (None, "")


def drop_recipient(db: sa.Connection, parcel: Parcel, stored: str) -> None:
    """Unless it has been replaced meanwhile."""
    this = devices.update().filter_by(digest=parcel.device, subscription=stored)
    db.execute(this.values(subscription=None))
    db.execute(groups.update().filter_by(id=parcel.group_id, webhook=stored).values(webhook=None))


def settle(db: sa.Connection, parcel: Parcel, again_at: float | None) -> None:
    if again_at is None:
        db.execute(alerts.delete().filter_by(id=parcel.id))
    else:
        db.execute(alerts.update().filter_by(id=parcel.id).values(due=again_at))
