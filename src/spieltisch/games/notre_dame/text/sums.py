"""Every gain and loss with the sum that leads to it."""

from spieltisch.engine.history import Json
from spieltisch.games.notre_dame.rules.box import MAX_RATS
from spieltisch.games.notre_dame.text.terms import Terms, signed

GAINS = ("prestige", "coins", "cubes", "rats")


def gain(terms: Terms, event: Json) -> str:
    """As in "3 pieces + 1 park bonus = +4 prestige", for an event of one of the `GAINS`."""
    result = terms.change(event["type"], event["amount"])
    if event["type"] == "prestige":
        working = _prestige_working(terms, event)
    elif event["type"] == "rats":
        return result if event["amount"] else terms._("no rat to chase away")
    else:
        working = _supply_working(terms, event)
    return f"{working} = {result}" if working else result


def plague(terms: Terms, rats: int, doctor: bool, hospital: int, change: int) -> str:
    brought = terms.rats(rats)
    if doctor:
        brought = terms._("%(rats)s - %(num)s doctor", rats=brought, num=rats)
    return terms._(
        "Plague: %(rats)s - %(hospital)s hospital = %(change)s",
        rats=brought,
        hospital=hospital,
        change=signed(change),
    )


def coming_plague(terms: Terms, view: Json, seat: Json) -> str:
    doctor = seat["hired"] == "doctor"
    return plague(
        terms, view["plague_rats"], doctor, seat["pieces"]["hospital"], seat["rats_change"]
    )


def rats_ahead(seat: Json) -> int:
    """Where this round's plague takes a seat's marker as things stand; it may be past the track."""
    ahead: int = seat["rats"] + seat["rats_change"]
    return max(0, ahead)


def plague_is_due(view: Json) -> bool:
    return view["phase"] in ("draft", "actions", "hiring")


def forecast(terms: Terms, seat: Json) -> str:
    ahead = rats_ahead(seat)
    if ahead > MAX_RATS:
        return terms._("After this round: %(num)s, past 9!", num=ahead)
    return terms._("After this round: %(num)s", num=ahead)


def _prestige_working(terms: Terms, event: Json) -> str:
    source, count = event["source"], event["count"]
    if source in ("residence", "city-guard", "lady"):
        working = terms.pieces(count)
    elif source in ("night-watchman", "guild-master", "mayor", "carpenter"):
        working = terms.sectors(count)
    elif source == "advocate":
        working = terms.pairs(count)
    elif source == "cathedral":
        working = terms.cubes(count)
    elif source == "beggar-king":
        working = f"{MAX_RATS} - {terms.rats(MAX_RATS - count)}"
    else:
        working = str(count) if event["park"] else ""
    if event["each"] != 1:
        working += f" × {event['each']}"
    if event["park"]:
        return terms._("%(sum)s + %(num)s park bonus", sum=working, num=event["park"])
    return working


def _supply_working(terms: Terms, event: Json) -> str:
    due, lacking = event["due"], event["due"] - event["amount"]
    counted = event["source"] in ("bank", "school")
    working = terms.pieces(due) if counted else str(due)
    if event["amount"] >= 0 and lacking > 0:
        return terms._("%(sum)s - %(num)s that the supply lacks", sum=working, num=lacking)
    return working if counted else ""
