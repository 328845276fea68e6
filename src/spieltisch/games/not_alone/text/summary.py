"""A whole view in words, for the terminal and for screen readers."""

from collections.abc import Iterator

from spieltisch.i18n.wording import Section
from ..rules.board import BEACH
from ..rules.player import CREATURE
from ..rules.view_types import HuntedSeat, View, creature_in, hunted_in, max_will
from .places import PLACES
from .terms import Terms


def sections(terms: Terms, view: View) -> list[Section]:
    _ = terms._
    creature = _("%(name)s, the Creature", name=terms.names[CREATURE])
    return [
        Section(progress(terms, view), list(_tracks(terms, view))),
        Section(_("Places"), [place_line(terms, view, number) for number in PLACES]),
        Section(creature, list(_creature(terms, view))),
        *(
            Section(terms.names[seat], list(hunted_lines(terms, hunted, max_will(view))))
            for seat, hunted in hunted_in(view).items()
        ),
        Section(_("Decks and discard piles"), list(_piles(terms, view))),
    ]


def progress(terms: Terms, view: View) -> str:
    return terms._("Round %(round)s", round=view["round"]) + f" · {terms.phase(view['phase'])}"


def _tracks(terms: Terms, view: View) -> Iterator[str]:
    yield f"{terms._('Rescue')}: {terms.to_go(view['rescue_left'])}"
    yield f"{terms._('Assimilation')}: {terms.to_go(view['assimilation_left'])}"
    yield artemia_line(terms, view)


def artemia_line(terms: Terms, view: View) -> str:
    steps = ", ".join(map(str, sorted(view["artemia_spaces"], reverse=True)))
    return terms._(
        "The Creature gets the Artemia token when Rescue has this many steps to go: %(steps)s",
        steps=steps,
    )


def place_line(terms: Terms, view: View, number: int) -> str:
    facts = "; ".join(place_facts(terms, view, number))
    return f"{number} {terms.place(number)}: {terms.gist(number)}" + (
        f" [{facts}]" if facts else ""
    )


def place_facts(terms: Terms, view: View, number: int) -> Iterator[str]:
    """What lies on a place, and what holds for it this round."""
    _ = terms._
    yield from (terms.token(token) for token, places in view["tokens"].items() if number in places)
    if number == BEACH:
        yield _("marker on") if view["beach_marker"] else _("marker off")
    if number in view["barred"]:
        yield _("barred")
    if number in view["ineffective"]:
        yield _("ineffective")
    if number in view["spent"]:
        yield _("used up")
    if str(number) in view["reserve"]:
        yield _("%(count)s in the reserve", count=view["reserve"][str(number)])


def _creature(terms: Terms, view: View) -> Iterator[str]:
    creature = creature_in(view)
    if creature["hunt_cards"] is None:
        yield terms.ngettext("%(num)d Hunt card", "%(num)d Hunt cards", creature["hunt_count"])
    for card in creature["hunt_cards"] or ():
        yield f"{terms.card(card)}: {terms.effect(card)}"
    yield allowance_line(terms, view)
    for play in view["hunt_played"]:
        yield terms._("Played: %(card)s", card=terms.played(play)) + ". " + terms.effect(play["as"])


def allowance_line(terms: Terms, view: View) -> str:
    if not view["hunt_allowance"]:
        return terms._("No further Hunt card this round")
    return terms.ngettext(
        "May play %(num)d Hunt card this round",
        "May play %(num)d Hunt cards this round",
        view["hunt_allowance"],
    )


def hunted_lines(terms: Terms, hunted: HuntedSeat, most_will: int) -> Iterator[str]:
    _ = terms._

    def pile(places: list[int] | None, count: int) -> str:
        if places is None and count:
            return terms.the_places(None, count)
        return terms.places(places or ())

    yield _("Will: %(will)s of %(most)s", will=hunted["will"], most=most_will)
    yield _("In hand: %(places)s", places=pile(hunted["hand"], hunted["hand_count"]))
    if hunted["laid_count"]:
        yield _("Laid: %(places)s", places=pile(hunted["laid"], hunted["laid_count"]))
    yield _("Discards: %(places)s", places=pile(hunted["discard"], hunted["discard_count"]))
    if hunted["at"]:
        yield _("Is %(at)s", at=terms.listing([terms.at(place) for place in hunted["at"]]))
    elif hunted["hand"] is None:
        yield _("Can be at: %(places)s", places=terms.places(hunted["could_be"]))
    if hunted["survival_cards"] is None:
        yield terms.ngettext(
            "%(num)d Survival card", "%(num)d Survival cards", hunted["survival_count"]
        )
    for card in hunted["survival_cards"] or ():
        yield f"{terms.card(card)}: {terms.effect(card)}"
    if hunted["survival_played"]:
        yield _("Played: %(card)s", card=terms.card(hunted["survival_played"]))
    yield from hunted_remarks(terms, hunted)


def hunted_remarks(terms: Terms, hunted: HuntedSeat) -> Iterator[str]:
    """What is out of the ordinary for one of the Hunted."""
    _ = terms._
    if hunted["caught"]:
        yield _("Caught")
    if hunted["resisted"]:
        yield _("Has resisted")
    if hunted["lays_two"] == "river":
        yield _("River: lays two, keeps one")
    if hunted["lays_two"] == "artefact":
        yield _("Artefact: explores two")
    if hunted["shown"]:
        yield _("Shown: %(places)s", places=terms.places(hunted["shown"]))
    if hunted["sealed"]:
        yield _("Picked: %(places)s", places=terms.places(hunted["sealed"]))
    if hunted["drawn"]:
        yield _("Drawn: %(cards)s", cards=terms.cards(hunted["drawn"]))


def _piles(terms: Terms, view: View) -> Iterator[str]:
    _ = terms._
    yield _(
        "Hunt cards: %(count)s in the deck; discarded, the top one last: %(cards)s",
        count=view["hunt_deck_count"],
        cards=terms.cards(view["hunt_discard"]),
    )
    if view["under_deck"]:
        yield _("Under the deck: %(cards)s", cards=terms.cards(view["under_deck"]))
    yield _(
        "Survival cards: %(count)s in the deck; discarded: %(cards)s",
        count=view["survival_deck_count"],
        cards=terms.cards(view["survival_discard"]),
    )
