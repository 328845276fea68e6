"""Every gain and loss with the sum that leads to it."""

from ..rules.box import MAX_RATS
from ..rules.event_types import Gain, Plague, Prestige, Stock
from ..rules.persons import PERSON_BY_ID
from ..rules.view_types import SeatView, View
from .cards import ENTRIES
from .terms import Terms


def gain(terms: Terms, event: Gain) -> str:
    """As in "3 pieces + 1 park bonus = +4 prestige"."""
    result = terms.change(event["type"], event["amount"])
    if event["type"] == "rats":
        return result if event["amount"] else terms._("no rat to chase away")
    working = _prestige(terms, event) if event["type"] == "prestige" else _stock(terms, event)
    return f"{working} = {result}" if working else result


def plague(terms: Terms, event: Plague) -> str:
    return _plague(terms, event["rats"], event["doctor"], event["hospital"], event["change"])


def coming_plague(terms: Terms, view: View, seat: SeatView) -> str:
    doctor = seat["hired"] is not None and PERSON_BY_ID[seat["hired"]].wards_off_rats
    hospital = seat["pieces"]["hospital"]
    return _plague(terms, view["plague_rats"], doctor, hospital, seat["rats_change"])


def rats_ahead(seat: SeatView) -> int:
    """Where this round's plague takes a seat's marker as things stand; it may be past the track."""
    return max(0, seat["rats"] + seat["rats_change"])


def rats_reached(event: Plague) -> int:
    """The same of a plague that has struck."""
    return max(0, event["total"] - event["amount"] + event["change"])


def plague_is_due(view: View) -> bool:
    return view["phase"] in ("draft", "actions", "hiring")


def forecast(terms: Terms, seat: SeatView) -> str:
    if rats_ahead(seat) > MAX_RATS:
        return terms._("After this round: %(num)s, past %(max_rats)s!", num=rats_ahead(seat))
    return terms._("After this round: %(num)s", num=rats_ahead(seat))


def _plague(terms: Terms, rats: int, doctor: bool, hospital: int, change: int) -> str:
    brought = terms.rats(rats)
    return terms._(
        "Plague: %(rats)s - %(hospital)s hospital = %(change)s",
        rats=terms._("%(rats)s - %(num)s doctor", rats=brought, num=rats) if doctor else brought,
        hospital=hospital,
        change=f"{change:+}" if change else "0",
    )


def _counted(terms: Terms, source: str, count: int) -> str:
    """Empty for a fixed gain."""
    unit = ENTRIES[source].counts if source in ENTRIES else ""
    return unit and terms.count(unit, count)


def _prestige(terms: Terms, event: Prestige) -> str:
    count, park = event["count"], event["park"]
    working = _counted(terms, event["source"], count) or (str(count) if park else "")
    if event["each"] != 1:
        working += f" × {event['each']}"
    return terms._("%(sum)s + %(num)s park bonus", sum=working, num=park) if park else working


def _stock(terms: Terms, event: Stock) -> str:
    due, lacking = event["due"], event["due"] - event["amount"]
    working = _counted(terms, event["source"], due)
    if lacking:
        return terms._("%(sum)s - %(num)s that the supply lacks", sum=working or due, num=lacking)
    return working
