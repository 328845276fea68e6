"""People, their devices and their codes. Each function runs inside its caller's transaction."""

from typing import NamedTuple

import sqlalchemy as sa

from spieltisch.engine.errors import N_
from spieltisch.server import limits
from spieltisch.server.coach import rows as coach_rows
from spieltisch.server.errors import Refusal
from spieltisch.server.groups import membership
from spieltisch.server.people import holdings
from spieltisch.server.people.caller import Caller
from spieltisch.server.storage.schema import codes, devices, people, puzzles
from spieltisch.server.tables import tokens


class DeviceInfo(NamedTuple):
    handle: str
    label: str
    seen: float
    is_this: bool
    gets_alerts: bool


class Profile(NamedTuple):
    name: str
    devices: list[DeviceInfo]
    has_recovery_link: bool


def person_of(db: sa.Connection, caller: Caller) -> str | None:
    found: str | None = db.scalar(sa.select(devices.c.person_id).filter_by(digest=caller.digest))
    return found


def ensure_person(db: sa.Connection, caller: Caller, now: float, name: str = "") -> str:
    """The name is for one who has none yet."""
    if (person := person_of(db, caller)) is None:
        db.execute(people.insert().values(id=(person := tokens.new_id()), name=name))
        _add_device(db, person, caller, now)
    elif name:
        db.execute(
            people.update().where(people.c.id == person, people.c.name == "").values(name=name)
        )
    return person


def note_visit(db: sa.Connection, caller: Caller, now: float) -> None:
    this = devices.update().where(devices.c.digest == caller.digest)
    db.execute(this.values(seen=now, language=caller.language))


def last_visit(db: sa.Connection, caller: Caller) -> tuple[float, str] | None:
    """When, and in which language."""
    query = sa.select(devices.c.seen, devices.c.language).where(devices.c.digest == caller.digest)
    return (row.seen, row.language) if (row := db.execute(query).first()) else None


def profile(db: sa.Connection, caller: Caller) -> Profile | None:
    if (person := person_of(db, caller)) is None:
        return None
    own = sa.select(devices).where(devices.c.person_id == person).order_by(devices.c.seen.desc())
    found = [
        DeviceInfo(
            tokens.handle(row.digest),
            row.label,
            row.seen,
            row.digest == caller.digest,
            row.subscription is not None,
        )
        for row in db.execute(own)
    ]
    lasting = sa.exists().where(codes.c.person_id == person, codes.c.expires.is_(None))
    return Profile(_name(db, person), found, bool(db.scalar(sa.select(lasting))))


def rename(db: sa.Connection, person: str, name: str) -> None:
    db.execute(people.update().where(people.c.id == person).values(name=name))
    membership.rename(db, person, name)


def subscribe(db: sa.Connection, caller: Caller, subscription: str | None) -> None:
    """A browser keeps its subscription when it loses its cookie, and must not get alerts twice."""
    if subscription is not None:
        same = devices.c.subscription == subscription
        db.execute(devices.update().where(same).values(subscription=None))
    this = devices.update().where(devices.c.digest == caller.digest)
    db.execute(this.values(subscription=subscription, language=caller.language))


def sign_out(db: sa.Connection, person: str, handle: str) -> None:
    """An open code goes too, since that device may have made it."""
    for digest in db.scalars(
        sa.select(devices.c.digest).where(devices.c.person_id == person)
    ).all():
        if tokens.handle(digest) == handle:
            db.execute(devices.delete().where(devices.c.digest == digest))
    db.execute(codes.delete().where(codes.c.person_id == person, codes.c.expires.is_not(None)))


def delete(db: sa.Connection, person: str) -> None:
    membership.forget(db, person)
    holdings.release(db, person)
    for table in (codes, devices, puzzles):
        db.execute(table.delete().where(table.c.person_id == person))
    db.execute(people.delete().where(people.c.id == person))


def replace_code(db: sa.Connection, person: str, code: str, expires: float | None) -> None:
    is_same_kind = codes.c.expires.is_(None) if expires is None else codes.c.expires.is_not(None)
    db.execute(codes.delete().where(codes.c.person_id == person, is_same_kind))
    db.execute(codes.insert().values(digest=tokens.hashed(code), person_id=person, expires=expires))


def owner_of_code(db: sa.Connection, caller: Caller, code: str, now: float) -> tuple[str, str]:
    """The person's id and name. The device that used a code may ask again."""
    row = db.execute(sa.select(codes).where(codes.c.digest == tokens.hashed(code))).first()
    is_expired = row is not None and row.expires is not None and row.expires < now
    if row is None or is_expired or row.used_by not in (None, caller.digest):
        raise _wrong_code()
    return row.person_id, _name(db, row.person_id)


def redeem(db: sa.Connection, caller: Caller, code: str, now: float) -> None:
    """A device that was a person of its own brings all of that person's along."""
    person, _ = owner_of_code(db, caller, code, now)
    if (former := person_of(db, caller)) == person:
        return
    is_free = sa.or_(codes.c.expires.is_(None), codes.c.used_by.is_(None))
    use = codes.update().where(codes.c.digest == tokens.hashed(code), is_free)
    used_by = sa.case((codes.c.expires.is_not(None), caller.digest))
    if not db.execute(use.values(used_by=used_by)).rowcount:
        raise _wrong_code()
    own = sa.select(devices.c.digest).where(devices.c.person_id == person)
    unused = db.scalars(own.order_by(devices.c.seen.desc()).offset(limits.DEVICES_PER_PERSON - 1))
    db.execute(devices.delete().where(devices.c.digest.in_(unused.all())))
    if former is None:
        _add_device(db, person, caller, now)
        return
    db.execute(devices.update().where(devices.c.digest == caller.digest).values(person_id=person))
    if not db.scalar(sa.select(sa.exists().where(devices.c.person_id == former))):
        holdings.transfer(db, former, person)
        membership.transfer(db, former, person)
        coach_rows.transfer(db, former, person)
        delete(db, former)


def _name(db: sa.Connection, person: str) -> str:
    return db.scalar(sa.select(people.c.name).where(people.c.id == person)) or ""


def _add_device(db: sa.Connection, person: str, caller: Caller, now: float) -> None:
    described = {"label": caller.label, "language": caller.language, "seen": now}
    db.execute(devices.insert().values(digest=caller.digest, person_id=person, **described))


def _wrong_code() -> Refusal:
    return Refusal(403, N_("This code is wrong, used up or too old. Ask for a new one."))
