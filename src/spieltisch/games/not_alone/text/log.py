"""Events as sentences."""

from collections.abc import Callable, Sequence

from spieltisch.engine.history import Json
from spieltisch.games.not_alone.text.terms import CREATURE, Terms
from spieltisch.i18n.wording import Line

_CREATURES_DOING = {"token", "cataclysm", "name", "detour"}


def lines(terms: Terms, events: Sequence[Json]) -> list[Line]:
    narrator = Narrator(terms)
    return [
        Line(index, text, _actor(event), event["type"] == "round")
        for index, event in enumerate(events)
        if (text := narrator.tell(event))
    ]


def _actor(event: Json) -> int | None:
    return CREATURE if event["type"] in _CREATURES_DOING else event.get("seat")


class Narrator:
    """Has one method for each type of event. An empty sentence keeps an event out of the log."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self._ = terms._

    def tell(self, event: Json) -> str:
        method: Callable[[Json, str], str] = getattr(self, "on_" + event["type"].replace("-", "_"))
        seat = event.get("seat")
        return method(event, "" if seat is None else self.terms.who(seat))

    def on_round(self, event: Json, name: str) -> str:
        return self._("Round %(round)s", round=event["round"])

    def _silent(self, event: Json, name: str) -> str:
        return ""

    # The sentences around these say all that there is to say.
    on_phase = on_visit = on_clean_up = _silent

    def on_draw(self, event: Json, name: str) -> str:
        if event["cards"]:
            return self._(
                "%(name)s draws %(cards)s.", name=name, cards=self.terms.cards(event["cards"])
            )
        if event["deck"] == "hunt":
            return self.terms.ngettext(
                "The Creature draws %(num)d Hunt card.",
                "The Creature draws %(num)d Hunt cards.",
                event["count"],
            )
        return self.terms.ngettext(
            "%(name)s draws %(num)d Survival card.",
            "%(name)s draws %(num)d Survival cards.",
            event["count"],
            name=name,
        )

    def on_shuffle(self, event: Json, name: str) -> str:
        if event["deck"] == "hunt":
            return self._("The discarded Hunt cards are shuffled into a new deck.")
        return self._("The discarded Survival cards are shuffled into a new deck.")

    def on_play(self, event: Json, name: str) -> str:
        copied = event["as"] or event["card"]
        card = self.terms.played({"card": event["card"], "as": copied})
        return self._(
            "%(name)s plays %(card)s: “%(effect)s”",
            name=name,
            card=card,
            effect=self.terms.effect(copied),
        )

    def on_pass(self, event: Json, name: str) -> str:
        if event["decision"] == "use":
            return self._("%(name)s does not use the place.", name=name)
        return ""

    def on_lay(self, event: Json, name: str) -> str:
        if event["place"] is None:
            return self._("%(name)s lays a Place face down.", name=name)
        return self._(
            "%(name)s lays %(place)s face down.", name=name, place=self.terms.the(event["place"])
        )

    def on_resist(self, event: Json, name: str) -> str:
        return self._("%(name)s resists.", name=name)

    def on_give_up(self, event: Json, name: str) -> str:
        return self._("%(name)s gives up.", name=name)

    def on_will(self, event: Json, name: str) -> str:
        will, parts = event["will"], event["parts"]
        total = f"{will - event['change']} {self.terms.parts(parts)}"
        if sum(part["amount"] for part in parts) != event["change"]:
            return self._(
                "Will of %(name)s: %(sum)s, which stops at %(will)s.",
                name=name,
                sum=total,
                will=will,
            )
        return self._("Will of %(name)s: %(sum)s = %(will)s.", name=name, sum=total, will=will)

    def on_take_back(self, event: Json, name: str) -> str:
        if not event["count"]:
            return ""
        if event["cause"] in ("lair", "jungle", "swamp"):  # The line before has named the power.
            places = self.terms.the_places(event["places"], event["count"])
            return self._("%(name)s takes back %(places)s.", name=name, places=places)
        return self._(
            "%(name)s takes back %(places)s (%(cause)s).", name=name, **self._moved(event)
        )

    def on_discard(self, event: Json, name: str) -> str:
        if not event["count"]:
            return self._("%(name)s has no Place to discard.", name=name)
        return self._("%(name)s discards %(places)s (%(cause)s).", name=name, **self._moved(event))

    def _moved(self, event: Json) -> dict[str, str]:
        return {
            "places": self.terms.the_places(event["places"], event["count"]),
            "cause": self.terms.cause(event["cause"]),
        }

    def on_discard_card(self, event: Json, name: str) -> str:
        return self._(
            "%(name)s discards %(places)s (%(cause)s).",
            name=name,
            places=self.terms.card(event["card"]),
            cause=self.terms.cause(event["cause"]),
        )

    def on_seal(self, event: Json, name: str) -> str:
        place = self.terms.the_places([event["place"]] if event["place"] else None)
        return self._(
            "%(name)s secretly picks %(place)s (%(cause)s).",
            name=name,
            place=place,
            cause=self.terms.cause(event["cause"]),
        )

    def on_token(self, event: Json, name: str) -> str:
        return self._(
            "The %(token)s goes %(to)s.",
            token=self.terms.token(event["token"]),
            to=self.terms.to(event["place"]),
        )

    def on_token_moved(self, event: Json, name: str) -> str:
        return self._(
            "%(name)s moves the %(token)s %(to)s.",
            name=name,
            token=self.terms.token(event["token"]),
            to=self.terms.to(event["to"]),
        )

    def on_name(self, event: Json, name: str) -> str:
        return self._(
            "The Creature names %(name)s (%(card)s).",
            name=name,
            card=self.terms.card(event["card"]),
        )

    def on_show(self, event: Json, name: str) -> str:
        if not event["count"]:
            return self._("%(name)s has no Place to show.", name=name)
        return self._(
            "%(name)s shows the Creature %(places)s.",
            name=name,
            places=self.terms.the_places(event["places"], event["count"]),
        )

    def on_strike_back(self, event: Json, name: str) -> str:
        return self._(
            "The Creature loses %(cards)s to the bottom of the deck.",
            cards=self.terms.cards(event["cards"]),
        )

    def on_vortex(self, event: Json, name: str) -> str:
        if event["in"] is None:
            return self._("%(name)s swaps a laid Place for a discard.", name=name)
        return self._(
            "%(name)s swaps %(old)s for %(new)s.",
            name=name,
            old=self.terms.the(event["out"]),
            new=self.terms.the(event["in"]),
        )

    def on_reveal(self, event: Json, name: str) -> str:
        terms = self.terms
        whereabouts = [
            f"{terms.names[seat]} {terms.listing([terms.at(place) for place in places])}"
            for seat, places in enumerate(event["places"])
            if places
        ]
        return self._("Revealed: %(whereabouts)s.", whereabouts=", ".join(whereabouts))

    def on_cataclysm(self, event: Json, name: str) -> str:
        return self._(
            "The Cataclysm makes %(place)s ineffective.", place=self.terms.the(event["place"])
        )

    def on_detour(self, event: Json, name: str) -> str:
        return self._(
            "%(name)s is forced to leave %(place)s and goes %(to)s.",
            name=name,
            place=self.terms.the(event["from"]),
            to=self.terms.to(event["to"]),
        )

    def on_ineffective(self, event: Json, name: str) -> str:
        return self._(
            "%(name)s can do nothing %(at)s: the place is ineffective.",
            name=name,
            at=self.terms.at(event["place"]),
        )

    def on_caught(self, event: Json, name: str) -> str:
        at = self.terms.at(event["place"])
        if event["times"] > 1:
            return self._("Creature and Clone both catch %(name)s %(at)s!", name=name, at=at)
        return self._("The Creature catches %(name)s %(at)s!", name=name, at=at)

    def on_power(self, event: Json, name: str) -> str:
        place = self.terms.the(event["power"])
        if not event["via"]:
            return self._("%(name)s uses %(place)s.", name=name, place=place)
        means = ", ".join(self.terms.cause(key) for key in event["via"])
        return self._("%(name)s copies %(place)s (%(cause)s).", name=name, place=place, cause=means)

    def on_beach(self, event: Json, name: str) -> str:
        if event["marker"]:
            return self._("%(name)s puts the marker on the Beach.", name=name)
        return self._("%(name)s takes the marker off the Beach.", name=name)

    def on_lays_two(self, event: Json, name: str) -> str:
        if event["cause"] == "river":
            return self._("Next round %(name)s lays two Places and keeps one.", name=name)
        return self._("Next round %(name)s explores two Places.", name=name)

    def on_reserve(self, event: Json, name: str) -> str:
        return self._(
            "%(name)s takes %(place)s from the reserve.",
            name=name,
            place=self.terms.the(event["place"]),
        )

    def on_exhausted(self, event: Json, name: str) -> str:
        return self._("%(name)s has no Will left and starts afresh.", name=name)

    def on_rescue(self, event: Json, name: str) -> str:
        return self._advance(self._("Rescue"), event)

    def on_assimilation(self, event: Json, name: str) -> str:
        return self._advance(self._("Assimilation"), event)

    def _advance(self, track: str, event: Json) -> str:
        parts = event["parts"]
        total = self.terms.parts(parts).replace("\N{NO-BREAK SPACE}", "", 1)
        if len(parts) > 1:
            total += f" = {sum(part['amount'] for part in parts)}"
        if not event["left"]:
            return self._("%(track)s %(sum)s: the goal is reached.", track=track, sum=total)
        return f"{track} {total}: {self.terms.to_go(event['left'])}."

    def on_over(self, event: Json, name: str) -> str:
        if event["side"] == "creature":
            return self._("The Creature wins.")
        return self._("The Hunted win.")
