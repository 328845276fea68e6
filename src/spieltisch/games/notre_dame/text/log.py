"""The events in sentences."""

from collections.abc import Callable, Sequence

from spieltisch.engine.errors import N_
from spieltisch.engine.history import Json
from spieltisch.games.notre_dame.text import sums
from spieltisch.games.notre_dame.text.terms import Terms, arms
from spieltisch.i18n.wording import Line

_PASSES = {
    "fetch": N_("%(name)s moves no cube, and the card lapses."),
    "donate": N_("%(name)s donates nothing."),
    "message": N_("%(name)s leaves the message where it is."),
    "hire": N_("%(name)s hires nobody."),
}
_NAME_CARDS = ("draw", "keep", "receive", "discard")
_BETRAY_CARDS = ("move", "drive", "pass")


class Log:
    def __init__(self, terms: Terms, view: Json) -> None:
        self.terms = terms
        self._ = terms._
        self.coats = arms(view)
        self.tellers: dict[str, Callable[[Json], str]] = {
            "round": self._persons,
            "draw": self._draw,
            "keep": self._keep,
            "receive": self._receive,
            "play": self._play,
            "discard": self._discard,
            "hire": self._hire,
            "pass": self._pass,
            "move": self._move,
            "drive": self._drive,
            "message": self._message,
            "levy": self._levy,
            "plague": self._plague,
            "payout": self._payout,
            "over": lambda event: verdict(
                terms, event["winners"], event["prestige"], event["wealth"]
            ),
            **dict.fromkeys(sums.GAINS, self._gain),
        }

    def lines(self, events: Sequence[Json], is_open: bool) -> list[Line]:
        """The discards may not be looked through, so a closed log forgets earlier rounds' cards."""
        rounds = [index for index, event in enumerate(events) if event["type"] == "round"]
        remembered_from = 0 if is_open or not rounds else rounds[-1]
        lines, phase = [], "draft"
        for index, event in enumerate(events):
            kind = event["type"]
            if kind == "round":
                phase = "draft"
                lines.append(Line(index, self._heading(event), heading=True))
            elif kind == "phase":
                phase = event["phase"]
            if kind in ("start", "phase"):
                continue
            forgotten = index < remembered_from and phase in ("draft", "actions")
            text = self._without_cards(event) if forgotten else self.tellers[kind](event)
            if text:
                lines.append(Line(index, text, event.get("seat")))
        return lines

    def _without_cards(self, event: Json) -> str:
        kind = event["type"]
        if kind == "play":
            return self._("%(name)s plays an action card.", name=self._name(event))
        if kind in sums.GAINS:
            return self._totalled(event, sums.gain(self.terms, event))
        return "" if kind in _NAME_CARDS + _BETRAY_CARDS else self.tellers[kind](event)

    def _name(self, event: Json) -> str:
        name: str = self.terms.players[event["seat"]]
        return name

    def _heading(self, event: Json) -> str:
        return self._(
            "Round %(round)s, period %(period)s", round=event["round"], period=event["period"]
        )

    def _persons(self, event: Json) -> str:
        return self._(
            "%(persons)s come to town with %(rats)s. %(name)s has the bell-ringer and starts.",
            persons=self.terms.listing([self.terms.person(person) for person in event["persons"]]),
            rats=self.terms.rats(event["rats"]),
            name=self.terms.players[event["start_seat"]],
        )

    def _draw(self, event: Json) -> str:
        return self._(
            "%(name)s draws %(cards)s.",
            name=self._name(event),
            cards=self.terms.cards(event["cards"]),
        )

    def _keep(self, event: Json) -> str:
        name, card = self._name(event), self.terms.card(event["card"])
        if not event["passed"]:
            return self._("%(name)s gets %(card)s as the third card.", name=name, card=card)
        return self._(
            "%(name)s keeps %(card)s and passes on %(cards)s.",
            name=name,
            card=card,
            cards=self.terms.cards(event["passed"]),
        )

    def _receive(self, event: Json) -> str:
        return self._(
            "%(name)s is handed %(cards)s.",
            name=self._name(event),
            cards=self.terms.cards(event["cards"]),
        )

    def _play(self, event: Json) -> str:
        name, card = self._name(event), self.terms.card(event["card"])
        if event["colour"] == event["seat"]:
            return self._("%(name)s plays the card %(card)s.", name=name, card=card)
        return self._(
            "%(name)s plays %(owner)s’s card %(card)s.",
            name=name,
            card=card,
            owner=self.terms.players[event["colour"]],
        )

    def _discard(self, event: Json) -> str:
        return self._(
            "%(name)s discards %(card)s face down.",
            name=self._name(event),
            card=self.terms.card(event["card"]),
        )

    def _hire(self, event: Json) -> str:
        return self._(
            "%(name)s hires %(person)s.",
            name=self._name(event),
            person=self.terms.the_person(event["person"]),
        )

    def _pass(self, event: Json) -> str:
        unused = N_("%(name)s does without the person’s help.")
        return self._(_PASSES.get(event["decision"], unused), name=self._name(event))

    def _move(self, event: Json) -> str:
        terms, name = self.terms, self._name(event)
        pieces, into = terms.movers(event["cubes"], event["friend"]), terms.into(event["to"])
        if event["from"] in ("own", None):
            return self._("%(name)s puts %(pieces)s %(into)s.", name=name, pieces=pieces, into=into)
        return self._(
            "%(name)s moves %(pieces)s %(out_of)s %(into)s.",
            name=name,
            pieces=pieces,
            out_of=terms.out_of(event["from"]),
            into=into,
        )

    def _drive(self, event: Json) -> str:
        if event["from"] == event["to"]:
            return self._("%(name)s leaves the carriage where it is.", name=self._name(event))
        return self._(
            "%(name)s drives to the %(market)s.",
            name=self._name(event),
            market=self.terms.market(event["to"], self.coats),
        )

    def _message(self, event: Json) -> str:
        return self._(
            "%(name)s collects a message in %(borough)s.",
            name=self._name(event),
            borough=self.terms.borough(self.coats[event["colour"]]),
        )

    def _levy(self, event: Json) -> str:
        return self._(
            "The supply has no coin left, so %(name)s hands one to %(other)s (%(total)s left).",
            name=self._name(event),
            other=self.terms.players[event["to"]],
            total=event["total"],
        )

    def _gain(self, event: Json) -> str:
        return self._totalled(
            event, f"{self.terms.name(event['source'])}: {sums.gain(self.terms, event)}"
        )

    def _plague(self, event: Json) -> str:
        working = sums.plague(
            self.terms, event["rats"], event["doctor"], event["hospital"], event["change"]
        )
        if not event["outbreak"]:
            return self._totalled(event, working)
        return self._(
            "%(name)s – %(sum)s, which makes %(num)s: the plague breaks out! The track ends at 9.",
            name=self._name(event),
            sum=working,
            num=event["total"] - event["amount"] + event["change"],
        )

    def _totalled(self, event: Json, working: str) -> str:
        return self._(
            "%(name)s – %(sum)s (now %(total)s).",
            name=self._name(event),
            sum=working,
            total=event["total"],
        )

    def _payout(self, event: Json) -> str:
        cubes = sum(event["cubes"])
        if not cubes:
            return self._(
                "Period %(period)s ends with no cube in the cathedral.", period=event["period"]
            )
        working = (
            f"{self.terms.prestige(event['payout'])} ÷ {self.terms.cubes(cubes)} = {event['each']}"
        )
        if event["each"] * cubes != event["payout"]:
            working = self._("%(sum)s (rounded down)", sum=working)
        return self._(
            "Period %(period)s ends. The cathedral pays for each cube: %(sum)s.",
            period=event["period"],
            sum=working,
        )


def verdict(
    terms: Terms, winners: Sequence[int], prestige: Sequence[int], wealth: Sequence[int]
) -> str:
    """Who won and why. `wealth` is each seat's coins and own cubes, which break a tie."""
    _, first = terms._, winners[0]
    name, best = terms.listing([terms.players[seat] for seat in winners]), prestige[first]
    if len(winners) > 1:
        return _(
            "%(name)s share the win, each with %(prestige)s prestige and with coins and cubes "
            "that add up to %(wealth)s.",
            name=name,
            prestige=best,
            wealth=wealth[first],
        )
    others = [seat for seat in range(len(prestige)) if seat != first]
    second = max(others, key=lambda seat: (prestige[seat], wealth[seat]))
    level = terms.listing(
        [terms.players[seat] for seat in others if prestige[seat] == prestige[second]]
    )
    if prestige[second] == best:
        return _(
            "%(name)s wins the tie with %(other)s at %(prestige)s prestige by having more coins "
            "and cubes: %(wealth)s to %(less)s.",
            name=name,
            other=level,
            prestige=best,
            wealth=wealth[first],
            less=wealth[second],
        )
    return _(
        "%(name)s wins with %(prestige)s prestige, %(lead)s ahead of %(other)s.",
        name=name,
        prestige=best,
        lead=best - prestige[second],
        other=level,
    )
