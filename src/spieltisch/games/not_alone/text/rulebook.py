"""The rules page."""

from spieltisch.games.not_alone.rules import board
from spieltisch.games.not_alone.text.places import PLACES
from spieltisch.games.not_alone.text.terms import Terms
from spieltisch.games.not_alone.title import TITLE
from spieltisch.i18n.rulebook import Chapter, Grid, Ruling, Steps


def chapters(terms: Terms) -> list[Chapter]:
    parts = (_idea, _set_up, _exploration, _hunting, _reckoning, _end, _places, _cards, _secrets)
    return [part(terms) for part in parts]


def _idea(terms: Terms) -> Chapter:
    _ = terms._
    return Chapter(
        "idea",
        _("The hunt"),
        [
            _(
                "An expedition has crashed on the planet Artemia. One player is the Creature that "
                "lives there. All others are the Hunted, who win or lose together."
            ),
            _(
                "Each round, each of the Hunted secretly goes to one of ten places, and the "
                "Creature guesses where. Played cards stay face up, so the longer someone runs, "
                "the easier they are to find."
            ),
            _(
                "The Hunted win when the blue Rescue counter reaches its goal. It moves every "
                "round. The Creature wins when the purple Assimilation counter gets there first. "
                "It moves when someone is caught. Either side wins at once, even in the middle of "
                "a phase."
            ),
        ],
    )


def _set_up(terms: Terms) -> Chapter:
    _, counts = terms._, TITLE.player_counts
    return Chapter(
        "set-up",
        _("Before the first round"),
        [
            _(
                "Each of the Hunted starts with Places 1 to 5, 3 Will and 1 Survival card. The "
                "Creature starts with 3 Hunt cards. Places 6 to 10 wait in the reserve, and the "
                "marker lies beside the Beach."
            ),
            Grid(
                [
                    [_("Number of players"), *counts],
                    [_("Steps to Rescue"), *map(board.rescue_steps, counts)],
                    [_("Steps to Assimilation"), *map(board.assimilation_steps, counts)],
                    [_("Copies of each reserve Place"), *map(board.reserve_copies, counts)],
                ]
            ),
            _(
                "Some spaces of the Rescue track show the Artemia symbol. On side A they are the "
                "last six before the goal. On side B they are 1, 3, 5, 7, 9 and 11 steps from it."
            ),
        ],
    )


def _exploration(terms: Terms) -> Chapter:
    _ = terms._
    return Chapter(
        "exploration",
        f"1 · {terms.phase('exploration')}",
        [
            _(
                "First the Creature may play a Hunt card of this phase. Then all the Hunted act "
                "at once. Each must lay a Place from hand face down, or two after the River or "
                "the Artefact. Before that, each may:"
            ),
            Steps(
                [
                    _(
                        "Resist: pay 1 Will to take back 2 discards, or 2 Will to take back 4. "
                        "Paying your last Will is giving up."
                    ),
                    _(
                        "Give up: return to 3 Will and take back all discards. Assimilation gains "
                        "1 for each who does so."
                    ),
                    _("Play a Survival card of this phase."),
                ],
                numbered=False,
            ),
            _("Whoever has too few Places to lay must get some back first."),
            Ruling(
                _(
                    "You may do these in any order. You may resist once a round, and only with at "
                    "least one discard. You may give up of your own accord whenever you have a "
                    "discard or less than 3 Will."
                )
            ),
        ],
    )


def _hunting(terms: Terms) -> Chapter:
    _ = terms._
    return Chapter(
        "hunting",
        f"2 · {terms.phase('hunting')}",
        [
            Steps(
                [
                    _("The Creature may play a Hunt card of this phase."),
                    _(
                        "It places the Creature token. It adds the Target token if a card of this "
                        "round shows it, and the Artemia token if a card or the space of the "
                        "Rescue counter shows it. Tokens may share a place."
                    ),
                    _("The Hunted may play Vortex."),
                    _(
                        "Whoever laid two Places after the River secretly keeps one and takes the "
                        "other back."
                    ),
                ]
            ),
        ],
    )


def _reckoning(terms: Terms) -> Chapter:
    _ = terms._
    return Chapter(
        "reckoning",
        f"3 · {terms.phase('reckoning')}",
        [
            _(
                "All Places are revealed. Cataclysm, Detour, Hologram and Wrong Track may be "
                "played now. Then follow four steps, each in seat order:"
            ),
            Steps(
                [
                    _(
                        "No token: use the power of your place, or take back 1 discard, or do "
                        "nothing."
                    ),
                    _(
                        "Target token: suffer the Hunt card. Then use the place as above, unless "
                        "the card forbids it."
                    ),
                    _("Artemia token: discard 1 Place from hand. You cannot use the place."),
                    _(
                        "Creature token: you are caught. Lose 1 Will, or 2 at the Lair. You "
                        "cannot use the place."
                    ),
                ]
            ),
            _(
                "Tokens on one place add up. On an ineffective place you can do nothing, not even "
                "take back a discard."
            ),
            _(
                "If anyone was caught, Assimilation gains 1, however many they were. If anyone "
                "has no Will left, it gains 1 more. They return to 3 Will (2 in the expert game) "
                "and take back all their Places."
            ),
            Ruling(_("Will lost to Scream or Mutation counts for this too.")),
        ],
    )


def _end(terms: Terms) -> Chapter:
    _ = terms._
    return Chapter(
        "end",
        f"4 · {terms.phase('end')}",
        [
            Steps(
                [
                    _("Stasis, Tracking, Amplifier and Double Back may be played now."),
                    _(
                        "Played Places go face up onto their owners’ discards, and the tokens "
                        "come off."
                    ),
                    _("The Creature draws back up to 3 Hunt cards, and Rescue gains 1."),
                ]
            ),
            Ruling(_("Played Hunt cards go onto their pile only now, in the order played.")),
        ],
    )


def _places(terms: Terms) -> Chapter:
    _ = terms._
    powers = [f"{terms.place(number)}: {terms.power(number)}" for number in PLACES]
    return Chapter(
        "places",
        _("Places"),
        [
            _(
                "The places lie in two rows, 1 to 5 above 6 to 10. Two places are adjacent if "
                "they share an edge."
            ),
            Steps(powers),
            Ruling(
                _("A power that would change nothing is not offered. You may always do nothing.")
            ),
            _(
                "The drawings and card texts are our own. In German, so are all names but those "
                "of the Lair and the Beach."
            ),
        ],
    )


def _cards(terms: Terms) -> Chapter:
    _ = terms._
    return Chapter(
        "cards",
        _("Hunt and Survival cards"),
        [
            _(
                "The Creature may play 1 Hunt card a round, and each of the Hunted 1 Survival "
                "card. Each card names its phase. Cards take effect in the order played, outrank "
                "these rules, and last until the round ends. There is no hand limit. An empty "
                "deck is replaced by its shuffled discards."
            ),
            Ruling(
                _(
                    "At a real table a card may be played at any time in its phase. Here there "
                    "are fixed moments. The Creature is asked first, then all the Hunted at once, "
                    "and after any card everyone is asked again. So no Hunt card can answer the "
                    "Hunted during the Exploration."
                )
            ),
            _(
                "You are asked whenever you could hold a fitting card for all that the others "
                "know. That way, being asked gives nothing away."
            ),
            Ruling(_("Both discard piles lie face up, and anyone may look through them.")),
        ],
    )


def _secrets(terms: Terms) -> Chapter:
    _ = terms._
    return Chapter(
        "secrets",
        _("Secrets and table talk"),
        [
            _(
                "Laid Places, Survival cards and the Creature’s hand are secret, among the Hunted "
                "too. Will, discards, the reserve and the number of cards in each hand are open "
                "to all."
            ),
            _(
                "The Hunted may plan and bluff as they like, but only where the Creature hears "
                "it. They never show each other their cards."
            ),
        ],
    )
