"""The whole view in words, for the terminal and for screen readers."""

from collections import Counter

from spieltisch.engine.errors import N_
from spieltisch.engine.history import Json
from spieltisch.games.notre_dame.text import sums
from spieltisch.games.notre_dame.text.questions import capitalised
from spieltisch.games.notre_dame.text.terms import Terms, arms, borough_of
from spieltisch.i18n.wording import Section

SECRETS = {
    "offer": N_("Choosing from"),
    "hand": N_("Cards in hand"),
    "passed": N_("Passed on"),
    "discarded": N_("Discarded face down"),
    "used": N_("Own cards from earlier rounds"),
}


def describe(terms: Terms, view: Json) -> list[Section]:
    return [
        Section(progress(terms, view), _town(terms, view)),
        Section(terms._("Persons"), _persons(terms, view)),
        Section(terms._("Messages"), messages(terms, view)),
        *(
            Section(name, _seat(terms, view, seat))
            for name, seat in zip(terms.players, view["seats"], strict=True)
        ),
    ]


def progress(terms: Terms, view: Json) -> str:
    if view["phase"] == "over":
        return terms.phase("over")
    return terms._(
        "Round %(round)s/9: %(phase)s", round=view["round"], phase=terms.phase(view["phase"])
    )


def stand_ins(terms: Terms, view: Json) -> str:
    rats, streets = view["stand_ins"]["rats"], view["stand_ins"]["streets"]
    if rats and streets:
        return terms._("Rats and streets are stand-ins.")
    if rats:
        return terms._("The persons’ rats are stand-ins.")
    return terms._("The streets are stand-ins.") if streets else ""


def cathedral(terms: Terms, view: Json) -> str:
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


def messages(terms: Terms, view: Json) -> list[str]:
    coats = arms(view)
    return [
        capitalised(f"{terms.market(market, coats)}: {terms.message(message)}")
        for market, message in view["messages"].items()
    ] or [terms._("All messages are collected.")]


def carriage(terms: Terms, view: Json, seat: Json) -> str:
    return terms._("Carriage: %(market)s", market=terms.market(seat["carriage"], arms(view)))


def collected(view: Json, seat: Json) -> Counter[int]:
    """A seat's messages by their coat of arms."""
    coats = arms(view)
    return Counter(sorted(coats[borough_of(market)] for market in seat["messages"]))


def secrets(seat: Json) -> dict[str, list[str]]:
    """Those of a seat's `SECRETS` that the view holds, and that are not empty."""
    lists = {key: seat[key] for key in SECRETS}
    lists["passed"] = [card for cards in seat["passed"] or () for card in cards]
    return {key: cards for key, cards in lists.items() if cards}


def _town(terms: Terms, view: Json) -> list[str]:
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


def _persons(terms: Terms, view: Json) -> list[str]:
    def with_rats(person: str) -> str:
        return f"{terms.person(person)} ({terms.rats(view['person_rats'][person])})"

    lines = [f"{with_rats(person)}: {terms.effect(person)}" for person in view["persons"]]
    if view["coming_persons"]:
        coming = terms.listing([with_rats(person) for person in view["coming_persons"]])
        lines.append(terms._("Still to come in this period") + f": {coming}")
    return lines


def _seat(terms: Terms, view: Json, seat: Json) -> list[str]:
    _ = terms._
    goods = [
        terms.prestige(seat["prestige"]),
        terms.coins(seat["coins"]),
        terms.cubes(seat["cubes"]),
    ]
    rats = _("Rat track: %(num)s of 9", num=seat["rats"])
    if sums.plague_is_due(view):
        rats += f". {sums.coming_plague(terms, view, seat)}. {sums.forecast(terms, seat)}"
    lines = [
        terms.listing(goods),
        _("General supply: %(things)s", things=terms.cubes(seat["supply_cubes"])),
        rats,
        *(
            f"{terms.card(sector)}: {terms.occupants(seat, sector)}"
            for sector, pieces in seat["pieces"].items()
            if pieces
        ),
        carriage(terms, view, seat),
    ]
    lists = {
        _("Messages"): [
            f"{count} × {terms.borough(coat)}" for coat, count in collected(view, seat).items()
        ],
        _("Played this round"): [terms.card(played["card"]) for played in seat["played"]],
        _("Hired"): [terms.person(seat["hired"])] if seat["hired"] else [],
        **{
            _(SECRETS[key]): [terms.card(card) for card in cards]
            for key, cards in secrets(seat).items()
        },
    }
    if seat["park_bonus"]:
        lines.append(_("Park bonus: +%(num)s", num=seat["park_bonus"]))
    return lines + [f"{label}: {terms.listing(items)}" for label, items in lists.items() if items]
