"""Which tokens a person holds, by their hashes. Each function runs in its caller's transaction."""

from collections.abc import Iterable

import sqlalchemy as sa

from spieltisch.server.storage.schema import devices, holdings, tables
from spieltisch.server.tables.tokens import Held

ENDED_LISTED = 100
_WITH_DEVICES = holdings.join(devices, holdings.c.person_id == devices.c.person_id)
_AT_TABLE = (
    sa.select(holdings.c.digest)
    .select_from(_WITH_DEVICES)
    .where(devices.c.digest == sa.bindparam("device"), holdings.c.table_id == sa.bindparam("table"))
    .order_by(holdings.c.since, holdings.c.digest)
)


def at_table(db: sa.Connection, device: str, table_id: str) -> list[Held]:
    return list(map(Held, db.scalars(_AT_TABLE, {"device": device, "table": table_id})))


def listed(db: sa.Connection, device: str) -> list[tuple[str, Held]]:
    """At all unfinished tables, and at the latest that have ended."""
    query = (
        sa.select(holdings.c.table_id, holdings.c.digest, tables.c.ended)
        .select_from(_WITH_DEVICES.join(tables, tables.c.id == holdings.c.table_id))
        .where(devices.c.digest == device)
    )
    found = db.execute(query.order_by(tables.c.changed.desc())).all()
    kept = set([*dict.fromkeys(row.table_id for row in found if row.ended)][:ENDED_LISTED])
    return [
        (row.table_id, Held(row.digest)) for row in found if not row.ended or row.table_id in kept
    ]


def count_tables(db: sa.Connection, device: str) -> int:
    query = sa.select(sa.func.count(holdings.c.table_id.distinct())).select_from(_WITH_DEVICES)
    return db.scalar(query.where(devices.c.digest == device)) or 0


def holders(db: sa.Connection, table_id: str) -> list[tuple[str, str]]:
    """People with the hashes that they hold, the newest last."""
    query = sa.select(holdings.c.person_id, holdings.c.digest).where(
        holdings.c.table_id == table_id
    )
    return [(row.person_id, row.digest) for row in db.execute(query.order_by(holdings.c.since))]


def add(db: sa.Connection, person: str, table_id: str, digest: str, now: float) -> None:
    row = {"person_id": person, "table_id": table_id, "digest": digest}
    if db.execute(holdings.select().filter_by(**row)).first() is None:
        db.execute(holdings.insert().values(**row, since=now))


def carry_over(db: sa.Connection, old_table: str, new_table: str) -> set[str]:
    """For a rematch. Returns the hashes that anybody holds."""
    found = db.execute(holdings.select().where(holdings.c.table_id == old_table)).all()
    for row in found:
        add(db, row.person_id, new_table, row.digest, row.since)
    return {row.digest for row in found}


def transfer(db: sa.Connection, former: str, person: str) -> None:
    for row in db.execute(holdings.select().where(holdings.c.person_id == former)).all():
        add(db, person, row.table_id, row.digest, row.since)


def release(
    db: sa.Connection,
    person: str,
    table_id: str | None = None,
    digests: Iterable[str] | None = None,
) -> None:
    query = holdings.delete().where(holdings.c.person_id == person)
    if table_id is not None:
        query = query.where(holdings.c.table_id == table_id)
    db.execute(query if digests is None else query.where(holdings.c.digest.in_(digests)))
