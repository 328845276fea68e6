"""What speaks for a move, in this position's numbers: from the view, and by trying it out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from spieltisch.engine.errors import N_
from spieltisch.engine.game import Seen
from spieltisch.engine.history import Json
from spieltisch.engine.preview import preview
from spieltisch.games.not_alone.text import places
from spieltisch.games.not_alone.text.log import Narrator
from spieltisch.games.not_alone.text.terms import CREATURE, TOKENS, Terms, in_play
from spieltisch.i18n.coach import percent

if TYPE_CHECKING:
    from spieltisch.games.not_alone.text.wording import NotAloneWording

_CHANGES = (
    "will", "take-back", "discard", "rescue", "assimilation", "beach", "caught", "lays-two",
)  # fmt: skip
_INTO_THE_HAND = {"take-back": 1, "discard": -1}
_COUNTS = {
    "will": N_("Will: %(counts)s."),
    "hand_count": N_("Places in hand: %(counts)s."),
    "discard_count": N_("Discards: %(counts)s."),
    "survival_count": N_("Survival cards: %(counts)s."),
}
_BEARS_ON = {
    **dict.fromkeys(["anticipation", "fierceness", "mutation", "clone", "detour"], "will"),
    **dict.fromkeys(["persecution", "smokescreen"], "discard_count"),
    **dict.fromkeys(["despair", "toxin"], "survival_count"),
    **dict.fromkeys(
        ["ascendancy", "forbidden-zone", "phobia", "scream", "virus", "force-field", "mirage"],
        "hand_count",
    ),
}
"""What a card's worth depends on among the Hunted."""
_POWER_BEARS_ON = {places.SHELTER: "survival_count", places.SOURCE: "will"}


def standing(words: NotAloneWording, view: Json) -> str:
    tracks = _tracks(words.terms, view)
    if words.seat == CREATURE:
        return tracks
    return f"{tracks} {_means(words.terms, view['seats'][words.seat])}"


def reason(words: NotAloneWording, seen: Seen, move: Json) -> str:
    terms, actions = words.terms, move["actions"]
    view, caused = seen.view(), _caused(preview(seen, actions).events)
    events = [event for event in caused if event["type"] in _CHANGES]
    changes = [Narrator(terms).tell(event) for event in events]
    own = [event for event in events if event["seat"] == seen.seat]
    if gained := sum(_INTO_THE_HAND.get(each["type"], 0) * each.get("count", 0) for each in own):
        held = view["seats"][seen.seat]["hand_count"]
        changes.append(terms._("Places in hand: %(counts)s.", counts=f"{held} → {held + gained}"))
    elif events and not any("parts" in event for event in events):
        changes.append(_tracks(terms, view))
    facts = _Choice(words, seen, move["forecast"]).facts(actions[0], bool(changes))
    return " ".join(filter(None, [*changes, *facts]))


def _caused(events: list[Json]) -> Iterator[Json]:
    """Up to what belongs to the next Hunted, or comes whatever the seat does."""
    is_caught = False
    for event in events:
        is_caught |= event["type"] == "caught"
        sums_up = event["type"] == "assimilation" and event["seat"] is None
        if event["type"] in ("visit", "phase", "clean-up") or (sums_up and not is_caught):
            return
        yield event
        if sums_up:
            return


def _tracks(terms: Terms, view: Json) -> str:
    return terms._(
        "Steps to go: Rescue %(rescue)s, Assimilation %(assimilation)s.",
        rescue=view["rescue_left"],
        assimilation=view["assimilation_left"],
    )


def _means(terms: Terms, hunted: Json) -> str:
    return terms._(
        "Will %(will)s, Places in hand %(hand)s, discards %(discards)s.",
        will=hunted["will"],
        hand=hunted["hand_count"],
        discards=hunted["discard_count"],
    )


class _Choice:
    def __init__(self, words: NotAloneWording, seen: Seen, forecast: Json) -> None:
        self.language, self.terms, self._ = words.language, words.terms, words.terms._
        self.view = view = seen.view()
        self.forecast = forecast
        self.own = view["seats"][seen.seat]
        self.kind = self.own["decision"]["kind"]
        self.hunted = dict(list(enumerate(view["seats"]))[1:])

    def facts(self, action: str, has_changes: bool) -> list[str]:
        """What the previewed changes, if there are any, do not tell."""
        verb, _colon, argument = action.partition(":")
        if argument in places.NUMBERS:
            return [*self._of_place(verb, places.NUMBERS[argument], has_changes)]
        if verb in ("hunt", "survival", "card"):
            return [] if has_changes else [*self._of_card(argument)]
        if verb == "name":
            named = int(argument)
            return [f"{self.terms.names[named]}: {_means(self.terms, self.hunted[named])}"]
        if verb == "token":
            return [self._who(place) for place in self.view["tokens"][argument]]
        if verb == "pass" and self.kind != "use":
            return [self._cards_kept()]
        if verb == "draw":
            held = self.own["survival_count"] + 1
            return [self._("Survival cards: %(counts)s.", counts=f"{held - 1} → {held}")]
        return [] if has_changes else [_means(self.terms, self.own)]

    def _of_place(self, verb: str, place: int, has_changes: bool) -> Iterator[str]:
        if verb in TOKENS:
            yield self._who(place)
            yield self._likeliest(place)
            yield from self._stakes(verb, place)
        elif verb == "lay":
            yield self._worth(place)
            yield from self._risk(place)
            yield self._likeliest(place) if place in (places.BEACH, places.WRECK) else ""
        elif verb == "move" or (verb == "choose" and self.view["revealed"]):
            yield self._who(place)
            yield self._tokens(place)
        elif verb in ("keep", "choose") or self.kind == "vortex-take":
            yield self._tokens(place)
            yield self._worth(place)
        elif has_changes and verb != "power":
            yield f"{self.terms.place(place)}: {self.terms.gist(place)}."
        elif not has_changes:
            yield f"{self.terms.place(place)}: {self._worth(place)}"

    def _of_card(self, card: str) -> Iterator[str]:
        if card == "flashback" and self.view["hunt_discard"]:
            card = self.view["hunt_discard"][-1]
        yield self.terms.effect(card)
        if card in _BEARS_ON:
            counts = [
                f"{self.terms.names[seat]} ({hunted[_BEARS_ON[card]]})"
                for seat, hunted in self.hunted.items()
            ]
            yield self._(_COUNTS[_BEARS_ON[card]], counts=", ".join(counts))
        elif card == "interference":
            yield self._who(places.BEACH)
            yield self._who(places.WRECK)
        elif card in ("strike-back", "sacrifice", "tracking"):
            yield self._("Hunt cards in hand: %(num)s.", num=self.view["seats"][0]["hunt_count"])
        elif "will" in self.own:
            yield _means(self.terms, self.own)
        else:
            yield _tracks(self.terms, self.view)

    def _cards_kept(self) -> str:
        held = self.own.get("hunt_count", self.own.get("survival_count"))
        return self.terms.ngettext(
            "%(num)s card stays in hand for later.", "%(num)s cards stay in hand for later.", held
        )

    def _worth(self, place: int) -> str:
        """What the place's power would give this Hunted as things stand."""
        view, discards = self.view, self.own["discard_count"]
        if place == places.WRECK or (place == places.BEACH and view["beach_marker"]):
            gist = self._("Rescue +1, with %(num)s to go", num=view["rescue_left"])
        elif place == places.BEACH:
            gist = self._("Marker on, for Rescue +1 later (%(num)s to go)", num=view["rescue_left"])
        elif place == places.ROVER:
            left = [int(key) for key, copies in view["reserve"].items() if copies]
            new = sum(each not in self.own["owned"] for each in left)
            gist = self._("New Places to choose from: %(num)s", num=new)
        elif place in (places.LAIR, places.JUNGLE, places.SWAMP):
            gist = self._("%(gist)s (discards: %(num)s)", gist=self.terms.gist(place), num=discards)
        else:
            count = _POWER_BEARS_ON.get(place, "hand_count")
            return f"{self.terms.gist(place)}. " + self._(_COUNTS[count], counts=self.own[count])
        return f"{gist}."

    def _risk(self, place: int) -> Iterator[str]:
        often = percent(self.forecast[str(CREATURE)][str(place)], self.language)
        yield self._("A strong Creature hunts there about %(often)s of the time.", often=often)
        loss, will = 2 if place == places.LAIR else 1, self.own["will"]
        if loss < will:
            yield self._("A catch costs %(loss)s of %(will)s Will.", loss=loss, will=will)
        else:
            yield self._("A catch costs the last Will.")

    def _who(self, place: int) -> str:
        there, at = self._there(place), self.terms.at(place)
        if self.view["revealed"]:
            return self._("Hunted %(at)s: %(num)s.", at=at, num=len(there))
        return self._(
            "Hunted who can be %(at)s: %(num)s of %(all)s.",
            at=at,
            num=len(there),
            all=len(self.hunted),
        )

    def _there(self, place: int) -> list[int]:
        return [seat for seat, hunted in self.hunted.items() if place in hunted["could_be"]]

    def _likeliest(self, place: int) -> str:
        """Among those who lay one Place, since the forecast is for one."""
        odds = [
            (self.forecast.get(str(seat), {}).get(str(place), 0), seat)
            for seat in self._there(place)
            if not self.hunted[seat]["lays_two"]
        ]
        chance, seat = max(odds, default=(0, 0))
        if not chance:
            return ""
        return self._(
            "%(name)s is about %(chance)s likely to be there.",
            name=self.terms.names[seat],
            chance=percent(chance, self.language),
        )

    def _stakes(self, token: str, place: int) -> Iterator[str]:
        view, there = self.view, self._there(place)
        rescues = place == places.WRECK or (place == places.BEACH and view["beach_marker"])
        if there and rescues and not in_play(view, "interference"):
            yield self._("Left alone, they gain Rescue +1 there.")
        loss = (2 if place == places.LAIR else 1) + in_play(view, "fierceness")
        weak = [self.terms.names[seat] for seat in there if self.hunted[seat]["will"] <= loss]
        if weak and token == "creature":
            yield self._(
                "A catch would take the last Will of %(names)s.", names=self.terms.listing(weak)
            )

    def _tokens(self, place: int) -> str:
        here = [self.terms.token(key) for key in TOKENS if place in self.view["tokens"][key]]
        at = self.terms.at(place)
        if not here:
            return self._("No token lies %(at)s.", at=at)
        return self._("Tokens %(at)s: %(tokens)s.", at=at, tokens=self.terms.listing(here))
