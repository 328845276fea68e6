"""Every card as the cards page shows it, with its finer points."""

from typing import NamedTuple

from spieltisch.engine.errors import N_
from spieltisch.games.not_alone.rules import effects, steps
from spieltisch.games.not_alone.rules.card import Card as RuleCard
from spieltisch.games.not_alone.rules.hunt_cards import HUNT_CARDS
from spieltisch.games.not_alone.rules.survival_cards import SURVIVAL_CARDS
from spieltisch.games.not_alone.text.cards import CARDS, HUNT_TEXTS
from spieltisch.games.not_alone.text.places import PLACES, ROVER
from spieltisch.games.not_alone.text.terms import Terms
from spieltisch.i18n.rulebook import Card, Ruling


class Face(NamedTuple):
    """The symbols in a card's corner."""

    phase: str
    token: str


_TOKENS = {
    effects.TARGET_TOKEN: "target",
    effects.WIDE_TARGET_TOKEN: "target",
    effects.ARTEMIA_TOKEN: "artemia",
    effects.WIDE_ARTEMIA_TOKEN: "artemia",
}


def _face(card: RuleCard) -> Face:
    if card.kind == "flashback":
        return Face("", "")
    phase = "reckoning" if card.moment == steps.USE else steps.phase_of(card.moment)
    return Face(phase, _TOKENS.get(card.token, ""))


FACES = {card.kind: _face(card) for card in (*HUNT_CARDS, *SURVIVAL_CARDS)}

_NOTES = {
    "lair": N_(
        "The Lair’s own power does not return the Lair itself. The copied place may carry tokens "
        "or be ineffective. With a Clone, either token’s place may be copied."
    ),
    "jungle": N_("A copied Jungle returns the card that you really played."),
    "river": N_(
        "Nobody sees which Place you took back. You cannot start both River and Artefact in one "
        "round."
    ),
    "beach": N_("A copy uses up the Beach for the round. Ingenuity and Amplifier do not."),
    "rover": N_(
        "The reserve holds Places 6 to 10, and may run out. A Place that you take is yours for "
        "the rest of the game."
    ),
    "swamp": N_(
        "With fewer than 2 discards, take what there is. A copied Swamp returns the card that you "
        "really played."
    ),
    "shelter": N_(
        "If only one card can be drawn, you keep it. A card may be played in the round in which "
        "it is drawn."
    ),
    "wreck": N_("A copy uses up the Wreck for the round."),
    "artefact": N_(
        "Each of the two Places meets its own tokens. If both come up in the same step, you "
        "choose the order."
    ),
    "force-field": N_("The Target stays there, even if a second card shows it."),
    "anticipation": N_("It counts once, even if they are caught twice."),
    "ascendancy": N_("A laid Place is not in hand."),
    "forbidden-zone": N_("The choices stay secret until all are made."),
    "interference": N_(
        "On an ineffective place you can neither use the power, nor take back a discard, nor play "
        "Drone or Gate."
    ),
    "persecution": N_(
        "Jungle and Swamp return the played card or 1 discard. The Lair returns 1 discard."
    ),
    "phobia": N_("They choose the 2 that stay hidden. Only the Creature sees the others."),
    "clone": N_(
        "It counts for the Lair, Fierceness, Anticipation and Dodge. Assimilation still gains "
        "only 1 for all catches together."
    ),
    "scream": N_("Discarding needs 2 Places in hand. Afterwards the place may still be used."),
    "detour": N_(
        "They meet the tokens and the power of the new place, even if they do not own its card. "
        "The card really played is the one that is discarded."
    ),
    "flashback": N_(
        "It is played in the phase of the card that it copies, and brings that card’s token. It "
        "cannot be played while the pile is empty."
    ),
    "adrenaline": N_("You need to have less than 3 Will."),
    "ingenuity": N_(
        "The marker must be off the Beach. The Beach can still be used in the same round."
    ),
    "sacrifice": N_("You need a Place in hand, and the Creature must still be allowed a card."),
    "sixth-sense": N_("With only one discard, take that one."),
    "smokescreen": N_("Everyone still sees how many discards each of the Hunted has."),
    "vortex": N_("Both cards are seen, since your discards lie open."),
    "detector": N_("You are asked when the token is about to affect you."),
    "dodge": N_(
        "You are asked when you are about to be caught. It works against the Clone too, and you "
        "may use the place."
    ),
    "drone": N_(
        "You must be allowed to use your place, and the reserve must hold a Place that you do not "
        "own."
    ),
    "gate": N_(
        "You must be allowed to use your own place. The adjacent one may carry tokens or be "
        "ineffective. Gate may reach the Lair, which may copy in turn, but never the Artefact."
    ),
    "hologram": N_("A token that covered two places covers only one afterwards."),
    "wrong-track": N_("A moved Clone takes along the effect of a second Target card."),
    "amplifier": N_("The marker must be on the Beach."),
    "double-back": N_("The card must still lie before you."),
}
_AT_TWO_PLACES = N_(
    "With two Places you are asked at each. Played at the first, it covers both. Played at the "
    "second, it undoes nothing."
)
_RULINGS = {
    "force-field": N_("Detour and Vortex may lead into a Force Field."),
    "fierceness": N_("It costs each of the Hunted 1 Will at most, however often they are caught."),
    "mutation": N_("Losing the last Will this way costs a step of Assimilation, as after a catch."),
    "scream": N_("Losing the last Will this way costs a step of Assimilation, as after a catch."),
    "clone": N_(
        "On the Creature’s own place it catches a second time, with the Lair’s extra loss too."
    ),
    "detour": N_("Gate counts from the new place. Detour may lead into a Force Field."),
    "stasis": N_("Amplifier still works."),
    "strike-back": N_("The two cards are later drawn in the order shown."),
    "gate": N_("An adjacent place must have a power that would do something."),
    "detector": _AT_TWO_PLACES,
    "dodge": _AT_TWO_PLACES,
    "flashback": N_(
        "Hunt cards reach the pile only when the round ends, so it never copies a card of the "
        "same round."
    ),
    "sacrifice": N_(
        "It cannot forestall Despair or Force Field, since the Creature is asked first."
    ),
    "vortex": N_("Detour and Vortex may lead into a Force Field."),
}


def cards(terms: Terms) -> list[Card]:
    _ = terms._
    places = [
        Card(
            place.key,
            _("Places"),
            terms.place(number),
            terms.power(number),
            [
                _("Place %(number)s", number=number),
                _("In hand from the start") if number <= ROVER else _("From the reserve"),
            ],
            _notes(terms, place.key),
        )
        for number, place in PLACES.items()
    ]
    return places + [_card(terms, key) for key in CARDS]


def _card(terms: Terms, key: str) -> Card:
    _, face = terms._, FACES[key]
    facts = [terms.phase(face.phase) if face.phase else _("Phase of the copied card")]
    facts += [terms.token(face.token)] if face.token else []
    group = _("Hunt cards") if key in HUNT_TEXTS else _("Survival cards")
    return Card(key, group, terms.card(key), terms.effect(key), facts, _notes(terms, key))


def _notes(terms: Terms, key: str) -> list[str | Ruling]:
    notes: list[str | Ruling] = [terms._(_NOTES[key])] if key in _NOTES else []
    return [*notes, Ruling(terms._(_RULINGS[key]))] if key in _RULINGS else notes
