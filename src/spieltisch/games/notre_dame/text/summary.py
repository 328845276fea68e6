"""The whole view in words, for the terminal and for screen readers."""

from collections import Counter
from collections.abc import Sequence

from spieltisch.engine.errors import N_
from spieltisch.i18n.language import capitalised
from spieltisch.i18n.wording import Section
from ..rules.view_types import SeatView, View
from . import sums
from .terms import Terms, arms, borough_of

SECRETS = {
    "offer": N_("Choosing from"),
    "hand": N_("Cards in hand"),
    "passed": N_("Passed on"),
    "discarded": N_("Discarded face down"),
    "used": N_("Own cards from earlier rounds"),
}


def sections(terms: Terms, view: View) -> list[Section]:
    return [
        Section(progress(terms, view), _town(terms, view)),
        Section(terms._("Persons"), _persons(terms, view)),
        Section(terms._("Messages"), messages(terms, view["messages"], arms(view))),
        *(
            Section(name, _seat(terms, view, seat))
            for name, seat in zip(terms.players, view["seats"], strict=True)
        ),
    ]


def progress(terms: Terms, view: View) -> str:
    if view["phase"] == "over":
        return terms.phase("over")
    return terms._(
        "Round %(round)s/9: %(phase)s", round=view["round"], phase=terms.phase(view["phase"])
    )


def stand_ins(terms: Terms, view: View) -> str:
    rats, streets = view["stand_ins"]["rats"], view["stand_ins"]["streets"]
    if rats and streets:
        return terms._("Rats and streets are stand-ins.")
    if rats:
        return terms._("The persons’ rats are stand-ins.")
    return terms._("The streets are stand-ins.") if streets else ""


def cathedral(terms: Terms, view: View) -> str:
    donors = [
        f"{name}: {terms.cubes(seat['cathedral'])}"
        for name, seat in zip(terms.players, view["seats"], strict=True)
        if seat["cathedral"]
    ]
    text = terms._(
        "After round %(round)s the cathedral shares %(payout)s prestige among the cubes in it.",
        round=3 * view["period"],
        payout=view["payout"],
    )
    return f"{text} {', '.join(donors)}." if donors else text


def messages(terms: Terms, kinds: dict[str, str], coats: list[int]) -> list[str]:
    return [
        capitalised(f"{terms.market(market, coats)}: {terms.message(message)}")
        for market, message in kinds.items()
    ] or [terms._("All messages are collected.")]


def carriage(terms: Terms, coats: Sequence[int], seat: SeatView) -> str:
    return terms._("Carriage: %(market)s", market=terms.market(seat["carriage"], coats))


def collected(coats: Sequence[int], seat: SeatView) -> Counter[int]:
    """A seat's messages by their coat of arms."""
    return Counter(sorted(coats[borough_of(market)] for market in seat["messages"]))


def secrets(seat: SeatView) -> dict[str, list[str]]:
    """Those of a seat's `SECRETS` that the view holds, and that are not empty."""
    passed = [card for cards in seat["passed"] or () for card in cards]
    held = (seat["offer"], seat["hand"], passed, seat["discarded"], seat["used"])
    lists = dict(zip(SECRETS, held, strict=True))
    return {key: cards for key, cards in lists.items() if cards}


def _town(terms: Terms, view: View) -> list[str]:
    lines = [
        terms._(
            "Period %(period)s of 3. %(name)s has the bell-ringer.",
            period=view["period"],
            name=terms.players[view["start_seat"]],
        ),
        cathedral(terms, view),
        terms._("General supply: %(things)s", things=terms.coins(view["supply_coins"])),
        stand_ins(terms, view),
    ]
    return [line for line in lines if line]


def _persons(terms: Terms, view: View) -> list[str]:
    def with_rats(person: str) -> str:
        return f"{terms.name(person)} ({terms.rats(view['person_rats'][person])})"

    lines = [f"{with_rats(person)}: {terms.effect(person)}" for person in view["persons"]]
    if view["coming_persons"]:
        coming = terms.listing([with_rats(person) for person in view["coming_persons"]])
        lines.append(terms._("Still to come in this period") + f": {coming}")
    return lines


def _seat(terms: Terms, view: View, seat: SeatView) -> list[str]:
    _ = terms._
    goods, coats = terms.goods(seat), arms(view)
    rats = _("Rat track: %(num)s of 9", num=seat["rats"])
    if sums.plague_is_due(view):
        rats += f". {sums.coming_plague(terms, view, seat)}. {sums.forecast(terms, seat)}"
    lines = [
        terms.listing([goods["prestige"], goods["coins"], goods["cubes"]]),
        _("General supply: %(things)s", things=terms.cubes(seat["supply_cubes"])),
        rats,
        *(
            f"{terms.name(sector)}: {terms.occupants(seat, sector)}"
            for sector, pieces in seat["pieces"].items()
            if pieces
        ),
        carriage(terms, coats, seat),
    ]
    lists = {
        _("Messages"): [
            f"{count} × {terms.borough(coat)}" for coat, count in collected(coats, seat).items()
        ],
        _("Played this round"): [terms.name(played["card"]) for played in seat["played"]],
        _("Hired"): [terms.name(seat["hired"])] if seat["hired"] else [],
        **{_(SECRETS[key]): [*map(terms.name, cards)] for key, cards in secrets(seat).items()},
    }
    if seat["park_bonus"]:
        lines.append(_("Park bonus: +%(num)s", num=seat["park_bonus"]))
    return lines + [f"{label}: {terms.listing(items)}" for label, items in lists.items() if items]
