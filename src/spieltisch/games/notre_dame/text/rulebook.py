"""The rules page. Each card's own text and rulings are in `cards`."""

from spieltisch.games.notre_dame.rules.box import boroughs_for, cathedral_payout
from spieltisch.games.notre_dame.text.cards import CARDS, MESSAGES, PERSONS
from spieltisch.games.notre_dame.text.terms import Terms
from spieltisch.games.notre_dame.title import TITLE
from spieltisch.i18n.rulebook import Chapter, Grid, Ruling, Steps


def chapters(terms: Terms) -> list[Chapter]:
    writers = (
        _idea,
        _set_up,
        _round,
        _cards,
        _messages,
        _persons,
        _plague,
        _end,
        _secrets,
        _stand_ins,
    )
    return [write(terms) for write in writers]


def _idea(terms: Terms) -> Chapter:
    _ = terms._
    return Chapter(
        "idea",
        _("What it is about"),
        [
            _(
                "Paris, at the end of the Middle Ages. You lead one of the boroughs around the "
                "cathedral. Whoever has the most prestige after nine rounds wins."
            ),
            _(
                "Your borough has seven sectors. Action cards put your cubes into them, and the "
                "more pieces a sector holds, the more it gives. A piece is a cube or your friend. "
                "The cathedral is no sector."
            ),
            _("Cubes and coins are always short, and every round brings rats."),
        ],
    )


def _set_up(terms: Terms) -> Chapter:
    _, counts = terms._, TITLE.player_counts
    return Chapter(
        "set-up",
        _("Setting up the town"),
        [
            Steps(
                [
                    _(
                        "You have 14 cubes: 4 in your own supply and 10 in the general supply. "
                        "You start with 3 of the game’s 25 coins, no prestige and no rats."
                    ),
                    _(
                        "Your carriage stands on your central market. Your friend waits beside "
                        "the board."
                    ),
                    _("You have a deck of your own with one each of the 9 action cards."),
                    _(
                        "Every borough has four messages of its colour, one of each kind, face up "
                        "at random on its edge markets. Two players sit opposite each other, with "
                        "two neutral boroughs between them."
                    ),
                    _("The bell-ringer marks who starts."),
                ],
                numbered=False,
            ),
            Grid(
                [
                    [_("Number of players"), *counts],
                    [_("Boroughs"), *map(boroughs_for, counts)],
                    [_("Cathedral payout"), *map(cathedral_payout, counts)],
                ]
            ),
        ],
    )


def _round(terms: Terms) -> Chapter:
    _ = terms._
    return Chapter(
        "round",
        _("The five phases of a round"),
        [
            _("A game has three periods of three rounds each."),
            Steps(
                [
                    _(
                        "Persons. Two brown persons and a gray one are shown. Their rats are this "
                        "round’s plague."
                    ),
                    _(
                        "Card draft. Draw three of your action cards, keep one and pass two "
                        "to your left neighbour. Of the two that you are handed, keep one and "
                        "pass one on. Keep the last that reaches you. Everyone chooses at the "
                        "same time."
                    ),
                    _(
                        "Playing cards. Starting with the bell-ringer’s holder, everyone plays "
                        "one card, and then a second. The third is discarded face down."
                    ),
                    _(
                        "Hiring. In the same order, everyone may pay 1 coin to hire one of the "
                        "three persons. Several players may hire the same one."
                    ),
                    _(
                        "Plague. Everyone’s rat marker moves. Then the bell-ringer goes to the "
                        "left."
                    ),
                ]
            ),
            _(
                "With two players, the same steps leave you with two of your own cards and one of "
                "your opponent’s."
            ),
        ],
    )


def _cards(terms: Terms) -> Chapter:
    _ = terms._
    return Chapter(
        "actions",
        _("Action cards"),
        [
            _(
                "A sector’s card first puts a cube from your own supply into that sector. Then "
                "the sector acts, and the new cube counts."
            ),
            *(f"{terms.card(card)}: {terms.effect(card)}" for card in CARDS),
            Ruling(_("While you have a cube in your own supply, you must take a sector’s action.")),
            _(
                "If your own supply is empty, you may move a cube from another sector or from the "
                "cathedral instead, but never the friend. Or you let the card lapse."
            ),
            _(
                "Coins can run out. Each coin that the supply lacks comes from the richest other "
                "player, if they have at least as many as you at that moment. Otherwise you go "
                "without."
            ),
            Ruling(
                _("If several are the richest, the first of them after you in playing order pays.")
            ),
        ],
    )


def _messages(terms: Terms) -> Chapter:
    _ = terms._
    return Chapter(
        "messages",
        _("Messages"),
        [
            _(
                "You may collect the message on the market where your carriage stops. It pays at "
                "once, in one of four ways:"
            ),
            Steps([terms.message(message) for message in MESSAGES], numbered=False),
            colour_rule(terms),
        ],
    )


def colour_rule(terms: Terms) -> str:
    return terms._(
        "A message has the colour of its borough. You may collect a colour only if you hold no "
        "more of it than of each other colour that is still on the board."
    )


def _persons(terms: Terms) -> Chapter:
    _ = terms._
    return Chapter(
        "persons",
        _("Persons"),
        [
            _(
                "The six brown persons each come once in every period. Each period has three gray "
                "persons of its own. You may hire a person even if it brings you nothing."
            ),
            *(f"{terms.person(person)}: {terms.effect(person)}" for person in PERSONS),
        ],
    )


def _plague(terms: Terms) -> Chapter:
    _ = terms._
    return Chapter(
        "plague",
        _("The plague"),
        [
            _(
                "Add up the rats on the three persons and subtract the pieces in your hospital. "
                "Your rat marker moves by the result, backwards too, but never below 0."
            ),
            _(
                "Reaching 9 is safe. If the marker would pass 9, it stays on 9, you lose 2 "
                "prestige, and a cube from your fullest sector returns to the general supply. The "
                "friend counts for the fullest sector, but never leaves. On a tie, you choose."
            ),
            Ruling(
                _(
                    "Prestige never falls below 0. A sector that holds only the friend is passed "
                    "over."
                )
            ),
            _(
                "Example: the persons show 4 rats and your hospital holds 2 pieces. Your marker "
                "moves from 5 to 7."
            ),
        ],
    )


def _end(terms: Terms) -> Chapter:
    _ = terms._
    return Chapter(
        "end",
        _("End of a period and of the game"),
        [
            _(
                "After rounds 3, 6 and 9 the cathedral’s payout is divided by all cubes in it, "
                "rounded down. Each cube earns its owner that much prestige and returns to the "
                "general supply. Everyone gets their 9 action cards back."
            ),
            _(
                "Example: with four players, you have 2 cubes in the cathedral and someone else "
                "has 1. Each is worth 10 ÷ 3 = 3, so you gain 6."
            ),
            _(
                "After round 9, the most prestige wins. On a tie, the most coins and cubes "
                "together."
            ),
            Ruling(
                _(
                    "Only the cubes in your own supply count for a tie. If that is level too, the "
                    "win is shared."
                )
            ),
        ],
    )


def _secrets(terms: Terms) -> Chapter:
    _ = terms._
    return Chapter(
        "secrets",
        _("What is open and what is secret"),
        [
            _(
                "Hands, cards being passed and the discarded third card are secret. Cubes, coins "
                "and played cards are open."
            ),
            Ruling(
                _("Prestige and collected messages are shown too, since everyone sees each gain.")
            ),
            Ruling(
                _(
                    "Nobody may look through the discards. So while a game runs, the log names "
                    "only this round’s action cards, unless the table has an open log."
                )
            ),
        ],
    )


def _stand_ins(terms: Terms) -> Chapter:
    _ = terms._
    return Chapter(
        "stand-ins",
        _("Two stand-ins"),
        [
            Ruling(
                _(
                    "The rules that we worked from give neither the rats on each person nor the "
                    "street map. Ours fit what is known, but are not the printed ones. If you own "
                    "the box, you can enter those once for all your later tables."
                )
            ),
            _("A market is called left or right as seen from the cathedral."),
        ],
    )
