"""The guide for a first game: each thing is explained as it first comes up."""

from collections.abc import Iterator

from spieltisch.engine.history import Json
from spieltisch.games.notre_dame.rules.box import MAX_RATS, ROUNDS
from spieltisch.games.notre_dame.text import summary, sums
from spieltisch.games.notre_dame.text.rulebook import colour_rule
from spieltisch.games.notre_dame.web.display import Display
from spieltisch.web.board import Tip


def tips(display: Display) -> list[Tip]:
    me = display.me
    if me is None:
        return []
    if display.view["phase"] == "over":
        return [_score(display, me)]
    return [
        *_basics(display, me),
        *_aftermath(display),
        *_choice(display, me),
        *_needs(display, me),
    ]


def _basics(display: Display, me: Json) -> Iterator[Tip]:
    terms, view = display.terms, display.view
    _ = terms._
    if view["round"] > 1 or view["phase"] != "draft":
        return
    yield Tip(
        "welcome",
        _("Welcome to Paris"),
        _(
            "The most prestige after 9 rounds wins. Your borough is at the bottom of the map, "
            "with seven sectors. The more pieces you put into a sector, the more it gives. You "
            "start with %(cubes)s and %(coins)s.",
            cubes=terms.cubes(me["cubes"]),
            coins=terms.coins(me["coins"]),
        ),
        ".nd-map",
    )
    yield Tip(
        "persons",
        _("Three persons, and their rats"),
        _(
            "Late in each round you may hire one of these three. Hired or not, they bring "
            "%(rats)s to everyone at the end of the round. More than 9 on your rat track costs "
            "you prestige and a cube.",
            rats=terms.rats(view["plague_rats"]),
        ),
        ".nd-persons",
    )


def _choice(display: Display, me: Json) -> Iterator[Tip]:
    terms, decision = display.terms, display.view["decision"]
    _ = terms._
    match display.asked:
        case "keep" if decision["pick"] == 1:
            yield Tip(
                "keep",
                _("Collect three cards"),
                _(
                    "You drew %(cards)s. Keep one; you will end up with three cards and play two. "
                    "The foot of each card shows what it would give you now. Early on, cubes and "
                    "coins matter more than prestige.",
                    cards=terms.cards(me["offer"] or ()),
                ),
                ".nd-cards",
            )
        case "keep":
            neighbour = terms.players[display.seating[-1]]
            yield Tip(
                "keep-again",
                _("Cards from your neighbour"),
                _(
                    "%(name)s passed you these two. Keep one more; the third card then comes to "
                    "you by itself. Whoever’s card it is, you play it in your own borough.",
                    name=neighbour,
                ),
                ".nd-cards",
            )
        case "play":
            yield Tip(
                "play",
                _("Play two of your three cards"),
                _(
                    "A sector’s card takes a cube from your supply, where you have %(num)s. The "
                    "cube stays in that sector, so the same card gives more next time.",
                    num=me["cubes"],
                ),
                ".nd-cards",
            )
        case "hire":
            yield Tip(
                "hire",
                _("Hire a person"),
                _(
                    "One person may help you for 1 coin; you have %(coins)s. Each shows what it "
                    "would give you now. It is nearly always worth it, so keep a coin for every "
                    "round.",
                    coins=terms.coins(me["coins"]),
                ),
                ".nd-persons",
            )
        case "drive":
            yield Tip(
                "drive",
                _("Your carriage"),
                _(
                    "You may drive %(streets)s. The octagons are messages, worth the prestige "
                    "that they show.",
                    streets=terms.streets(decision["streets"]),
                )
                + " "
                + colour_rule(terms),
                ".nd-map",
            )
        case "friend":
            yield Tip(
                "friend",
                _("Your friend"),
                _(
                    "He works like a cube in the sector of your choice, and costs none. He stays "
                    "there until you move him again."
                ),
                ".nd-tiles",
            )
        case "donate":
            yield Tip(
                "donate",
                _("The cathedral"),
                _(
                    "A donation brings prestige at once, and puts one of your cubes into the "
                    "cathedral."
                )
                + " "
                + summary.cathedral(terms, display.view),
                ".nd-choices",
            )
        case "fetch":
            yield Tip(
                "fetch",
                _("No cube left"),
                _(
                    "You can still use the card by taking a cube from elsewhere on the board, "
                    "which weakens that sector. The cloister school, the inn and the monk bring "
                    "new cubes."
                ),
                ".nd-tiles",
            )


def _aftermath(display: Display) -> Iterator[Tip]:
    terms, end = display.terms, display.round_end
    _ = terms._
    if end is None:
        return
    mine = next(event for event in end.plague if event["seat"] == display.scene.seat)
    working = sums.plague(terms, mine["rats"], mine["doctor"], mine["hospital"], mine["change"])
    yield Tip(
        "plague",
        _("The rats have come"),
        _(
            "%(sum)s, so your marker is on %(num)s. The dashed space shows where it will be after "
            "this round. Each piece in your hospital keeps off one rat, every round.",
            sum=working,
            num=mine["total"],
        ),
        ".nd-mine .nd-track",
    )
    if end.payout:
        yield Tip(
            "period",
            _("A new period"),
            end.payout[0].text
            + " "
            + _(
                "The cathedral is empty again, you have all nine cards back, and three new gray "
                "persons will come."
            ),
            ".nd-almanac",
        )


def _needs(display: Display, me: Json) -> Iterator[Tip]:
    _, view = display.terms._, display.view
    if sums.plague_is_due(view) and sums.rats_ahead(me) > MAX_RATS:
        yield Tip(
            "danger",
            _("The plague threatens"),
            _(
                "As things stand your rats would reach %(num)s this round. Past 9 you lose 2 "
                "prestige and a cube. Hospital, park, inn, hostess and doctor all help.",
                num=sums.rats_ahead(me),
            ),
            ".nd-forecast",
        )
    if me["park_bonus"]:
        yield Tip(
            "park",
            _("Your park pays"),
            _(
                "With %(pieces)s in your park, every gain of prestige now brings you %(num)s more.",
                pieces=display.terms.pieces(me["pieces"]["park"]),
                num=me["park_bonus"],
            ),
            ".nd-mine .nd-collected",
        )
    if view["round"] == ROUNDS:
        yield Tip(
            "last-round",
            _("The last round"),
            _(
                "Coins and cubes that are left over only break a tie, so turn them into prestige. "
                "The plague and the cathedral’s payout still come."
            ),
            ".nd-purse",
        )


def _score(display: Display, me: Json) -> Tip:
    _ = display.terms._
    return Tip(
        "score",
        _("Your prestige"),
        _(
            "You finished with %(prestige)s. The table shows where everyone’s came from: compare "
            "your column with the others to see what to try next time.",
            prestige=display.terms.prestige(me["prestige"]),
        ),
    )
