"""What a seat is asked, and the labels of its answers."""

from spieltisch.engine.errors import N_
from spieltisch.engine.history import Json
from spieltisch.games.notre_dame.text.terms import Terms, arms, borough_of

_QUESTIONS = {
    "donate": N_("How many coins do you donate to the cathedral?"),
    "friend": N_("Choose the sector that your friend goes to."),
    "jester-from": N_("Jester: choose the piece to move."),
    "jester-to": N_("Jester: choose the sector that the piece goes to."),
    "minstrel-from": N_("Minstrel: choose the sector that pieces leave."),
    "minstrel-pieces": N_("Minstrel: which pieces move?"),
    "minstrel-to": N_("Minstrel: choose the sector to move to."),
    "bishop": N_("Bishop: choose an empty sector for a new cube."),
    "plague": N_("The plague broke out: choose which of your fullest sectors loses a cube."),
}
_PASSES = {
    "fetch": N_("Let the card lapse"),
    "donate": N_("Donate nothing"),
    "message": N_("Leave the message"),
    "hire": N_("Hire nobody"),
}
_DO_WITHOUT = N_("Do without")
_TAKINGS = {
    "coin": N_("Take 1 coin"),
    "cube": N_("Take 1 cube"),
    "rat": N_("Chase away 1 rat"),
    "message": N_("Collect the message"),
}


def question(terms: Terms, view: Json, seat: int) -> str:
    _, decision = terms._, view["decision"]
    match decision["kind"]:
        case "keep":
            neighbour = terms.players[(seat + 1) % len(view["seats"])]
            if decision["pick"] == 1:
                return _("Keep one card. The other two go to %(name)s.", name=neighbour)
            return _("Keep a second card. The other goes to %(name)s.", name=neighbour)
        case "play" if decision["turn"] == 1:
            return _("Play your first card.")
        case "play":
            return _("Play your second card. The other is discarded.")
        case "fetch":
            return _(
                "Your own supply is empty: choose a cube to move %(into)s.",
                into=terms.into(decision["to"]),
            )
        case "drive":
            return _(
                "Choose the market that your carriage drives to, up to %(streets)s away.",
                streets=terms.streets(decision["streets"]),
            )
        case "message":
            return _(
                "Do you collect the message worth %(reward)s?",
                reward=terms.message(decision["message"]),
            )
        case "reward" if decision["left"] > 1:
            return _(
                "%(source)s: choose the first of two rewards.",
                source=terms.name(decision["source"]),
            )
        case "reward":
            return _("%(source)s: choose a reward.", source=terms.name(decision["source"]))
        case "hire" if view["seats"][seat]["coins"]:
            return _("Hire one of the three persons for 1 coin, or nobody.")
        case "hire":
            return _("You have no coin, so you cannot hire anybody.")
        case kind:
            return _(_QUESTIONS[kind])


def label(terms: Terms, view: Json, action: str) -> str:
    _, decision = terms._, view["decision"]
    verb, _colon, what = action.partition(":")
    match verb:
        case "keep":
            return _("Keep %(card)s", card=terms.card(what))
        case "play":
            return _("Play the card %(card)s", card=terms.card(what))
        case "hire":
            return capitalised(_("Hire %(person)s", person=terms.the_person(what)))
        case "donate":
            return _("Donate %(coins)s", coins=terms.coins(int(what)))
        case "take":
            return _(_TAKINGS[what])
        case "from" if what == "friend":
            return _moving(terms, 0, True)
        case "from" if decision["kind"] == "minstrel-from":
            return _("Take pieces %(out_of)s", out_of=terms.out_of(what))
        case "from":
            return _("Take a cube %(out_of)s", out_of=terms.out_of(what))
        case "return":
            return _("Give up a cube %(out_of)s", out_of=terms.out_of(what))
        case "move":
            return _moving(terms, *movers(action))
        case "to":
            is_friend = decision["kind"] == "friend"
            pieces = terms.movers(
                decision.get("cubes", int(not is_friend)), decision.get("friend", is_friend)
            )
            return capitalised(_("Put %(pieces)s %(into)s", pieces=pieces, into=terms.into(what)))
        case "drive" if what == view["seats"][decision["seats"][0]]["carriage"]:
            return _("Leave the carriage where it is")
        case "drive":
            return _("Drive to the %(market)s", market=terms.market(what, arms(view)))
        case _:
            return _(_PASSES.get(decision["kind"], _DO_WITHOUT))


def explanation(terms: Terms, view: Json, action: str) -> str:
    verb, _colon, what = action.partition(":")
    if verb in ("keep", "play", "hire"):
        return terms.effect(what)
    if verb == "to" and view["decision"]["kind"] != "minstrel-to":
        return terms.effect(what)
    if verb == "donate":
        return terms.effect("cathedral")
    if verb == "drive" and what in view["messages"]:
        reward = terms.message(view["messages"][what])
        if borough_of(what) in view["seats"][view["decision"]["seats"][0]]["open_colours"]:
            return terms._("Message: %(reward)s.", reward=reward)
        return terms._("You may not collect this message yet: you need the other colours first.")
    return ""


def movers(action: str) -> tuple[int, bool]:
    """The cubes that an action such as `move:friend-and-2` moves, and whether the friend moves."""
    return int(action[-1]) if action[-1].isdigit() else 0, "friend" in action


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _moving(terms: Terms, cubes: int, friend: bool) -> str:
    return capitalised(terms._("Move %(pieces)s", pieces=terms.movers(cubes, friend)))
