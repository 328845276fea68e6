"""The rule book, and every card with its finer points."""

from collections.abc import Iterator

from spieltisch.games.not_alone.rules import board, steps
from spieltisch.games.not_alone.text.cards import CARD_TEXTS, HUNT_TEXTS
from spieltisch.games.not_alone.text.places import PLACES
from spieltisch.games.not_alone.text.terms import Terms
from spieltisch.games.not_alone.title import TITLE
from spieltisch.i18n.rulebook import Card, Chapter, Grid, Ruling, Steps

Parts = Iterator[str | Ruling | Steps | Grid]


def chapters(terms: Terms) -> list[Chapter]:
    _ = terms._
    phases = {
        "exploration": _exploration,
        "hunting": _hunting,
        "reckoning": _reckoning,
        "end": _end,
    }
    return [
        Chapter("idea", _("The hunt"), [*_idea(terms)]),
        Chapter("set-up", _("Before the first round"), [*_set_up(terms)]),
        *(
            Chapter(key, f"{number} · {terms.phase(key)}", [*parts(terms)])
            for number, (key, parts) in enumerate(phases.items(), 1)
        ),
        Chapter("places", _("Places"), [*_places(terms)]),
        Chapter("cards", _("Hunt and Survival cards"), [*_cards(terms)]),
        Chapter("secrets", _("Secrets and table talk"), [*_secrets(terms)]),
    ]


def cards(terms: Terms) -> list[Card]:
    return [_place(terms, number) for number in PLACES] + [_card(terms, key) for key in CARD_TEXTS]


def _place(terms: Terms, number: int) -> Card:
    _, key, text = terms._, board.PLACE_IDS[number], PLACES[number]
    origin = _("In hand from the start") if number <= board.ROVER else _("From the reserve")
    facts = [_("Place %(number)s", number=number), origin]
    notes = [_(text.note)] if text.note else []
    return Card(key, _("Places"), _(text.name), _(text.power), facts, notes)


def _card(terms: Terms, key: str) -> Card:
    _, text, (phase, token) = terms._, CARD_TEXTS[key], terms.symbols(key)
    facts = [terms.phase(phase) if phase else _("Phase of the copied card")]
    facts += [terms.token(token)] if token else []
    notes: list[str | Ruling] = [_(text.note)] if text.note else []
    notes += [Ruling(_(text.ruling))] if text.ruling else []
    group = _("Hunt cards") if key in HUNT_TEXTS else _("Survival cards")
    return Card(key, group, _(text.name), _(text.effect), facts, notes)


def _now_playable(terms: Terms, moment: int) -> str:
    names = terms.cards_for(moment)
    return terms.ngettext(
        "%(cards)s may be played now.",
        "%(cards)s may be played now.",
        len(names),
        cards=terms.listing(names),
    )


def _idea(terms: Terms) -> Parts:
    _ = terms._
    yield _(
        "An expedition has crashed on the planet Artemia. One player is the Creature that lives "
        "there. All others are the Hunted, who win or lose together."
    )
    yield _(
        "Each round, each of the Hunted secretly goes to one of ten places, and the Creature "
        "guesses where. Played cards stay face up, so the longer someone runs, the easier they "
        "are to find."
    )
    yield _(
        "The Hunted win when the blue Rescue counter reaches its goal. It moves every round. The "
        "Creature wins when the purple Assimilation counter gets there first. It moves when "
        "someone is caught. Either side wins at once, even in the middle of a phase."
    )
    yield _(
        "This edition is unofficial. The flow of a round follows Roland Winner’s German short "
        "rules for SPIELEREI and H@LL9000."
    )


def _set_up(terms: Terms) -> Parts:
    _, counts = terms._, TITLE.player_counts
    yield _(
        "Each of the Hunted starts with Places 1 to 5, 3 Will and 1 Survival card. The Creature "
        "starts with 3 Hunt cards. Places 6 to 10 wait in the reserve, and the marker lies beside "
        "the Beach."
    )
    yield Grid(
        [
            [_("Number of players"), *counts],
            [_("Steps to Rescue"), *map(board.rescue_steps, counts)],
            [_("Steps to Assimilation"), *map(board.assimilation_steps, counts)],
            [_("Copies of each reserve Place"), *map(board.reserve_copies, counts)],
        ]
    )
    yield _(
        "Some spaces of the Rescue track show the Artemia symbol. On side A they are the last six "
        "before the goal. On side B they are 1, 3, 5, 7, 9 and 11 steps from it."
    )


def _exploration(terms: Terms) -> Parts:
    _ = terms._
    yield _(
        "First the Creature may play a Hunt card of this phase. Then all the Hunted act at once. "
        "Each must lay a Place from hand face down, or two after the River or the Artefact. "
        "Before that, each may:"
    )
    yield Steps(
        [
            _(
                "Resist: pay 1 Will to take back 2 discards, or 2 Will to take back 4. Paying "
                "your last Will is giving up."
            ),
            _(
                "Give up: return to 3 Will and take back all discards. Assimilation gains 1 for "
                "each who does so."
            ),
            _("Play a Survival card of this phase."),
        ],
        numbered=False,
    )
    yield _("Whoever has too few Places to lay must get some back first.")
    yield _(
        "Nothing is done between laying two Places. Will stays between 0 and 3. Whoever has too "
        "few cards to take back or to discard moves those that there are, and suffers nothing "
        "else for it."
    )
    yield Ruling(
        _(
            "You may do these in any order. You may resist once a round, and only with at least "
            "one discard. You may give up of your own accord whenever you have a discard or less "
            "than 3 Will."
        )
    )


def _hunting(terms: Terms) -> Parts:
    _ = terms._
    yield Steps(
        [
            _("The Creature may play a Hunt card of this phase."),
            _(
                "It places the Creature token. It adds the Target token if a card of this round "
                "shows it, and the Artemia token if a card or the space of the Rescue counter "
                "shows it. Tokens may share a place."
            ),
            _now_playable(terms, steps.HUNTING_WINDOW),
            _(
                "Whoever laid two Places after the River secretly keeps one and takes the other "
                "back."
            ),
        ]
    )


def _reckoning(terms: Terms) -> Parts:
    _ = terms._
    yield _(
        "All Places are revealed. %(window)s Then follow four steps, each in seat order:",
        window=_now_playable(terms, steps.RECKONING_WINDOW),
    )
    yield Steps(
        [
            _("No token: use the power of your place, or take back 1 discard, or do nothing."),
            _(
                "Target token: suffer the Hunt card. Then use the place as above, unless the card "
                "forbids it."
            ),
            _("Artemia token: discard 1 Place from hand. You cannot use the place."),
            _(
                "Creature token: you are caught. Lose 1 Will, or 2 at the Lair. You cannot use "
                "the place."
            ),
        ]
    )
    yield _(
        "Tokens on one place add up. On an ineffective place you can do nothing, not even take "
        "back a discard."
    )
    yield _(
        "If no token stops you, you use the place in the step of the last one. With two Target "
        "cards, both apply wherever the Target is. The Clone acts in the Creature’s step. A moved "
        "token goes next to a place that it covered. After the Artefact, a Detour moves one of "
        "the two Places."
    )
    yield _(
        "If anyone was caught, Assimilation gains 1, however many they were. If anyone has no "
        "Will left, it gains 1 more. They return to 3 Will (2 in the expert game) and take back "
        "all their Places."
    )
    yield Ruling(_("Will lost to Scream or Mutation counts for this too."))
    yield _("A River or Artefact that they have just started still holds.")


def _end(terms: Terms) -> Parts:
    _ = terms._
    yield Steps(
        [
            _now_playable(terms, steps.END_WINDOW),
            _("Played Places go face up onto their owners’ discards, and the tokens come off."),
            _("The Creature draws back up to 3 Hunt cards, and Rescue gains 1."),
        ]
    )
    yield Ruling(_("Played Hunt cards go onto their pile only now, in the order played."))


def _places(terms: Terms) -> Parts:
    _ = terms._
    powers = [f"{terms.place(number)}: {terms.power(number)}" for number in PLACES]
    yield _(
        "The places lie in two rows, 1 to 5 above 6 to 10. Two places are adjacent if they share "
        "an edge."
    )
    yield Steps(powers)
    yield Ruling(_("A power that would change nothing is not offered. You may always do nothing."))
    yield _(
        "The drawings and card texts are our own. In German, so are all names but those of the "
        "Lair and the Beach."
    )


def _cards(terms: Terms) -> Parts:
    _ = terms._
    yield _(
        "The Creature may play 1 Hunt card a round, and each of the Hunted 1 Survival card. Each "
        "card names its phase. Cards take effect in the order played, outrank these rules, and "
        "last until the round ends. There is no hand limit. An empty deck is replaced by its "
        "shuffled discards."
    )
    yield _(
        "Each card exists once, and a played Survival card is discarded at once. If deck and "
        "discards are both empty, nothing is drawn."
    )
    yield Ruling(
        _(
            "At a real table a card may be played at any time in its phase. Here there are fixed "
            "moments. The Creature is asked first, then all the Hunted at once, and after any "
            "card everyone is asked again. So no Hunt card can answer the Hunted during the "
            "Exploration."
        )
    )
    yield _(
        "You are asked whenever you could hold a fitting card for all that the others know. That "
        "way, being asked gives nothing away."
    )
    yield _(
        "So passing may be your only choice. For the same reason you are always asked how you use "
        "a place."
    )
    yield Ruling(_("Both discard piles lie face up, and anyone may look through them."))


def _secrets(terms: Terms) -> Parts:
    _ = terms._
    yield _(
        "Laid Places, Survival cards and the Creature’s hand are secret, among the Hunted too. "
        "Will, discards, the reserve and the number of cards in each hand are open to all."
    )
    yield _(
        "The order of the decks is secret too. Every card played is open, and so is which Places "
        "each of the Hunted owns. A Smokescreen also hides what enters or leaves the discards, "
        "even by Vortex."
    )
    yield _(
        "The Hunted may plan and bluff as they like, but only where the Creature hears it. They "
        "never show each other their cards."
    )
