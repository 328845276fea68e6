"""Every card and message, with what does not fit on it."""

from collections.abc import Sequence

from spieltisch.games.notre_dame.rules.components import stand_ins
from spieltisch.games.notre_dame.text.cards import CARDS, MESSAGES, PERSONS
from spieltisch.games.notre_dame.text.rulebook import colour_rule
from spieltisch.games.notre_dame.text.terms import Terms
from spieltisch.i18n.rulebook import Card, Ruling

_BROWN_PERSONS = 6
_GRAY_PERSONS_A_PERIOD = 3

Notes = dict[str, Sequence[str | Ruling]]


def cards(terms: Terms) -> list[Card]:
    return [*_action_cards(terms), *_persons(terms), *_messages(terms)]


def _action_cards(terms: Terms) -> list[Card]:
    _ = terms._
    facts = {"friend": _("Needs no cube")}
    notes = _card_notes(terms)
    return [
        Card(
            card,
            _("Action cards"),
            terms.card(card),
            terms.effect(card),
            [facts.get(card) or _("Puts a cube %(into)s", into=terms.into(card))],
            notes[card],
        )
        for card in CARDS
    ]


def _persons(terms: Terms) -> list[Card]:
    _, notes, found = terms._, _person_notes(terms), []
    for index, person in enumerate(PERSONS):
        if index < _BROWN_PERSONS:
            group, when = _("Brown persons"), _("Once in every period")
        else:
            period = (index - _BROWN_PERSONS) // _GRAY_PERSONS_A_PERIOD + 1
            group, when = _("Gray persons"), _("Only in period %(period)s", period=period)
        rats = _("Stand-in: %(rats)s", rats=terms.rats(stand_ins()["rats"][person]))
        found.append(
            Card(
                person,
                group,
                terms.person(person),
                terms.effect(person),
                [when, rats],
                notes.get(person, ()),
            )
        )
    return found


def _messages(terms: Terms) -> list[Card]:
    _ = terms._
    text = _("Stop your carriage on its market to collect it. It pays at once.")
    return [
        Card(
            f"message-{kind}",
            _("Messages"),
            terms.message(kind),
            text,
            [_("One in each borough")],
            [colour_rule(terms)],
        )
        for kind in MESSAGES
    ]


def _useless_rewards(terms: Terms) -> Ruling:
    return Ruling(
        terms._(
            "Rats -1 is not offered while you have no rats, nor a cube while the general supply "
            "has none of yours. The coin always is."
        )
    )


def _card_notes(terms: Terms) -> Notes:
    _ = terms._
    return {
        "school": [
            _(
                "The cubes come from the general supply into your own. If it has too few of "
                "yours, you get those that it has."
            )
        ],
        "bank": [
            _(
                "If the supply runs out, the richest other player pays, as long as they have at "
                "least as many coins as you."
            )
        ],
        "residence": [
            _("Example: your third cube here brings 3 prestige, or 4 with 2 pieces in your park.")
        ],
        "coach-house": [
            _(
                "You may stop at any market of any borough, whoever stands there. Only the "
                "message where you stop can be collected."
            ),
            colour_rule(terms),
            Ruling(_("The carriage may also stay where it is.")),
        ],
        "inn": [
            _("When you choose twice, you may take the same reward twice."),
            _useless_rewards(terms),
        ],
        "park": [
            _(
                "The bonus comes with every gain of at least 1 prestige, from any source. A "
                "period’s cathedral payout is one gain."
            )
        ],
        "hospital": [
            _("If it holds more pieces than the persons show rats, your marker moves back.")
        ],
        "cathedral": [
            _(
                "With the donation a cube goes into the cathedral, where it shares in the payout "
                "at the end of the period. You may also do nothing at all."
            ),
            _(
                "If your own supply is empty, the cube may come from a sector, which it leaves "
                "before the prestige is counted. Without a cube there is no donation."
            ),
        ],
        "friend": [
            _(
                "The friend counts as a piece in the sector where he stands. He never enters the "
                "cathedral, and the plague never takes him."
            ),
            Ruling(_("This card cannot lapse: the friend must move.")),
        ],
    }


def _person_notes(terms: Terms) -> Notes:
    _ = terms._
    optional = _("Once you have paid, you may still do without the effect.")
    return {
        "hostess": [_useless_rewards(terms)],
        "doctor": [_("Your hospital still subtracts, so your marker may move back.")],
        "jester": [
            _(
                "The piece may be a cube from a sector or from the cathedral, or the friend. It "
                "cannot go into the cathedral."
            ),
            optional,
        ],
        "minstrel": [
            _(
                "All pieces leave the same sector and go to the same sector. The friend may be "
                "among them."
            ),
            optional,
        ],
        "monk": [_("The cubes come from the general supply, as far as it has any of yours.")],
        "bishop": [_("A sector with the friend in it is not empty."), optional],
        "night-watchman": [_("A sector with the friend in it is not empty.")],
        "lady": [_("Only one sector counts, even if two are equally full.")],
    }
