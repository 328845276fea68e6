"""The rule book. Each card's own text and rulings are in `cards`."""

from spieltisch.engine.errors import N_
from spieltisch.engine.history import Json
from spieltisch.i18n.rulebook import ByRule, Card, Cell, Chapter, Grid, Part, Ruling, Steps
from ..rules import box
from ..rules.components import stand_ins
from ..rules.persons import BROWN, PERSON_BY_ID
from ..title import TITLE
from .cards import CARDS, COLOUR_RULE, ENTRIES, MESSAGES, PERSONS
from .terms import Terms

_IDEA = [
    N_(
        "Paris, at the end of the Middle Ages. You lead one of the boroughs around the cathedral. "
        "Whoever has the most prestige after nine rounds wins."
    ),
    N_(
        "Your borough has seven sectors. Action cards put your cubes into them, and the more "
        "pieces a sector holds, the more it gives. A piece is a cube or your friend. The cathedral "
        "is no sector."
    ),
    N_("Cubes and coins are always short, and every round brings rats."),
]
_SET_UP = [
    N_(
        "You have 14 cubes: %(own)s in your own supply and %(others)s in the general supply. You "
        "start with %(coins)s of the game’s 25 coins, no prestige and no rats."
    ),
    N_("Your carriage stands on your central market. Your friend waits beside the board."),
    N_("You have a deck of your own with one each of the 9 action cards."),
    N_(
        "Every borough has four messages of its colour, one of each kind, face up at random on its "
        "edge markets. Two players sit opposite each other, with two neutral boroughs between "
        "them."
    ),
    N_("The bell-ringer marks who starts: at first, the first seat."),
]
_TOWNS: list[list[Cell]] = [
    [N_("Number of players"), *TITLE.player_counts],
    [N_("Boroughs"), *map(box.boroughs_for, TITLE.player_counts)],
    [
        N_("Cathedral payout"),
        *(ByRule("cathedral_payout", box.cathedral_payout(n)) for n in TITLE.player_counts),
    ],
]
_PHASES = [
    N_("Persons. Two brown persons and a gray one are shown. Their rats are this round’s plague."),
    N_(
        "Card draft. Draw three of your action cards, keep one and pass two to your left "
        "neighbour. Of the two that you are handed, keep one and pass one on. Keep the last that "
        "reaches you. Everyone chooses at the same time."
    ),
    N_(
        "Playing cards. Starting with the bell-ringer’s holder, everyone plays one card, and then "
        "a second. The third is discarded face down."
    ),
    N_(
        "Hiring. In the same order, everyone may pay 1 coin to hire one of the three persons. "
        "Several players may hire the same one."
    ),
    N_("Plague. Everyone’s rat marker moves. Then the bell-ringer goes to the left."),
]
_ROUND: list[Part] = [
    N_("A game has three periods of three rounds each."),
    Steps(_PHASES),
    N_(
        "With two players, the same steps leave you with two of your own cards and one of your "
        "opponent’s."
    ),
    N_("If you hold two cards of a kind, you play the one that you kept first."),
]
_ACTIONS: list[Part] = [
    N_(
        "A sector’s card first puts a cube from your own supply into that sector. Then the sector "
        "acts, and the new cube counts."
    ),
    *CARDS,
    Ruling(N_("While you have a cube in your own supply, you must take a sector’s action.")),
    N_(
        "If your own supply is empty, you may move a cube from another sector or from the "
        "cathedral instead, but never the friend. Or you let the card lapse."
    ),
    N_(
        "Coins can run out. Each coin that the supply lacks comes from the richest other player, "
        "if they have at least as many as you at that moment. Otherwise you go without."
    ),
    Ruling(N_("If several are the richest, the first of them after you in playing order pays.")),
]
_MESSAGES: list[Part] = [
    N_(
        "You may collect the message on the market where your carriage stops. It pays at once, in "
        "one of four ways:"
    ),
    Steps([*MESSAGES.values()], numbered=False),
    COLOUR_RULE,
]
_HIRING = N_(
    "The six brown persons each come once in every period. Each period has three gray persons of "
    "its own. You may hire a person even if it brings you nothing."
)
_PLAGUE: list[Part] = [
    N_(
        "Add up the rats on the three persons and subtract the pieces in your hospital. Your rat "
        "marker moves by the result, backwards too, but never below 0."
    ),
    N_(
        "Reaching 9 is safe. If the marker would pass 9, it stays on 9, you lose 2 prestige, and a "
        "cube from your fullest sector returns to the general supply. The friend counts for the "
        "fullest sector, but never leaves. On a tie, you choose."
    ),
    Ruling(N_("Prestige never falls below 0. A sector that holds only the friend is passed over.")),
    N_(
        "Example: the persons show 4 rats and your hospital holds 2 pieces. Your marker moves from "
        "5 to 7."
    ),
]
_END: list[Part] = [
    N_(
        "After rounds 3, 6 and 9 the cathedral’s payout is divided by all cubes in it, rounded "
        "down. Each cube earns its owner that much prestige and returns to the general supply. "
        "Everyone gets their 9 action cards back."
    ),
    N_(
        "Example: with four players, you have 2 cubes in the cathedral and someone else has 1. "
        "Each is worth %(payout)s ÷ 3 = %(each)s, so you gain %(gain)s."
    ),
    N_("After round 9, the most prestige wins. On a tie, the most coins and cubes together."),
    Ruling(
        N_(
            "Only the cubes in your own supply count for a tie. If that is level too, the win is "
            "shared."
        )
    ),
]
_SECRETS: list[Part] = [
    N_(
        "Hands, cards being passed, the discarded third card and the order of the decks are "
        "secret. Cubes, coins, played cards and their colours are open."
    ),
    Ruling(N_("Prestige and collected messages are shown too, since everyone sees each gain.")),
    Ruling(
        N_(
            "Nobody may look through the discards. So while a game runs, the log names only this "
            "round’s action cards, unless the table has an open log."
        )
    ),
]
_STAND_INS: list[Part] = [
    Ruling(
        N_(
            "The rules that we worked from give neither the rats on each person nor the street "
            "map. Ours fit what is known, but are not the printed ones. If you own the box, you "
            "can enter those once for all your later tables."
        )
    ),
    N_(
        "Known are 0 to 3 rats on a card, and 12, 13 and 12 rats in the three periods. On our map, "
        "a borough’s central market joins its four edge markets, which form a ring. The two right "
        "ones also join the left ones of the next borough, inner to inner and outer to outer."
    ),
    N_("A market is called left or right as seen from the cathedral."),
    N_(
        "Our authority is Roland Winner’s German short rules (Spielerei and H@LL9000, 2007). The "
        "messages, the persons, what is known of the board and the limit on coins come from the "
        "English rulebook and from BrettspielWelt’s help pages."
    ),
]
_CHAPTERS = [
    Chapter("idea", N_("What it is about"), _IDEA),
    Chapter("set-up", N_("Setting up the town"), [Steps(_SET_UP, numbered=False), Grid(_TOWNS)]),
    Chapter("round", N_("The five phases of a round"), _ROUND),
    Chapter("actions", N_("Action cards"), _ACTIONS),
    Chapter("messages", N_("Messages"), _MESSAGES),
    Chapter("persons", N_("Persons"), [_HIRING, *PERSONS]),
    Chapter("plague", N_("The plague"), _PLAGUE),
    Chapter("end", N_("End of a period and of the game"), _END),
    Chapter("secrets", N_("What is open and what is secret"), _SECRETS),
    Chapter("stand-ins", N_("Two stand-ins"), _STAND_INS),
]


def chapters(terms: Terms, options: Json) -> list[Chapter]:
    own = options.get("start_cubes", box.STARTING_CUBES)
    payout = options.get("cathedral_payout", box.cathedral_payout(4))
    values = {
        "own": own,
        "others": box.CUBES - own,
        "coins": options.get("start_coins", box.STARTING_COINS),
        "payout": payout,
        "each": payout // 3,
        "gain": payout // 3 * 2,
    }

    def word(text: str) -> str:
        """The id of a card or person stands for its name and text."""
        if text in ENTRIES:
            return f"{terms.name(text)}: {terms.effect(text)}"
        return terms._(text, **values)

    return [chapter.worded(word, options) for chapter in _CHAPTERS]


def cards(terms: Terms, components: Json | None = None) -> list[Card]:
    _, collect = terms._, N_("Stop your carriage on its market to collect it. It pays at once.")
    facts, notes = [_("One in each borough")], [_(COLOUR_RULE)]
    return [_card(terms, key, (components or stand_ins())["rats"]) for key in ENTRIES] + [
        Card(f"message-{kind}", _("Messages"), _(name), _(collect), facts, notes)
        for kind, name in MESSAGES.items()
    ]


def _card(terms: Terms, key: str, rats_on: Json) -> Card:
    _ = terms._
    if key in PERSONS:
        deck = PERSON_BY_ID[key].deck
        group = _("Brown persons") if deck == BROWN else _("Gray persons")
        when = N_("Once in every period") if deck == BROWN else N_("Only in period %(period)s")
        rats = terms.rats(rats_on[key])
        if rats_on == stand_ins()["rats"]:
            rats = _("Stand-in: %(rats)s", rats=rats)
        facts = [_(when, period=deck), rats]
    elif key == "friend":
        group, facts = _("Action cards"), [_("Needs no cube")]
    else:
        group, facts = _("Action cards"), [_("Puts a cube %(into)s", into=terms.into(key))]
    text = ENTRIES[key]
    notes: list[str | Ruling] = [_(note) for note in (text.note, text.also) if note]
    notes += [Ruling(_(text.ruling))] if text.ruling else []
    return Card(key, group, terms.name(key), terms.effect(key), facts, notes)
