"""The label of each action, and what it would do now."""

from spieltisch.engine.errors import N_
from spieltisch.engine.history import Json
from spieltisch.games.not_alone.text.places import BEACH, JUNGLE, LAIR, NUMBERS, SWAMP, WRECK
from spieltisch.games.not_alone.text.terms import CREATURE, TOKENS, Terms, capitalised, in_play

_WITH_A_PLACE = {
    "lay": N_("Lay %(place)s"),
    "keep": N_("Explore %(place)s"),
    "take": N_("Take back %(place)s"),
    "discard": N_("Discard %(place)s"),
    "reserve": N_("Take %(place)s from the reserve"),
    "hide": N_("Hide %(place)s"),
    "choose": N_("Choose %(place)s"),
}
_PASSES = {
    "use": N_("Do nothing"),
    "dodge": N_("Be caught"),
    "detector": N_("Suffer the Artemia token"),
}


def label(terms: Terms, view: Json, name: str) -> str:
    _ = terms._
    verb, _colon, argument = name.partition(":")
    kind = _me(terms, view)["decision"]["kind"]
    if argument in NUMBERS:
        return capitalised(_place_label(terms, view, kind, verb, NUMBERS[argument]))
    match verb:
        case "pass":
            return _(_PASSES[kind]) if kind in _PASSES else _("Play no card")
        case "hunt" | "survival":
            return _("Play %(card)s", card=terms.card(argument))
        case "card" if kind == "shelter":
            return _("Keep the card %(card)s", card=terms.card(argument))
        case "card":
            return _("Discard the card %(card)s", card=terms.card(argument))
        case "resist":
            return _("Resist: pay %(will)s Will", will=argument)
        case "heal":
            return _("%(name)s regains 1 Will", name=terms.names[int(argument)])
        case "name":
            return _("Name %(name)s", name=terms.names[int(argument)])
        case "token":
            return _("Move the Clone") if argument == "target" else _("Move the Creature token")
    return {
        "give-up": _("Give up"),
        "draw": _("Draw a Survival card"),
        "lose-will": _("Lose 1 Will"),
    }[verb]


def _place_label(terms: Terms, view: Json, kind: str, verb: str, place: int) -> str:
    _ = terms._
    if verb in TOKENS:
        return _("%(token)s %(to)s", token=terms.token(verb), to=terms.to(place))
    if verb == "move":
        return _("Move %(to)s", to=terms.to(place))
    if verb == "power" and place == view["visit"]["place"]:
        return _("Use %(place)s", place=terms.the(place))
    if verb == "power":
        return _("Copy %(place)s", place=terms.the(place))
    return _(_WITH_A_PLACE["lay" if kind == "vortex-take" else verb], place=terms.the(place))


def explanation(terms: Terms, view: Json, name: str) -> str:
    verb, _colon, argument = name.partition(":")
    me = _me(terms, view)
    match verb:
        case "hunt" if argument == "flashback" and view["hunt_discard"]:
            copied = view["hunt_discard"][-1]
            return terms._(
                "As %(card)s: %(effect)s", card=terms.card(copied), effect=terms.effect(copied)
            )
        case "hunt" | "survival" | "card":
            return terms.effect(argument)
        case "lay" | "keep" | "reserve":
            return terms.power(NUMBERS[argument])
        case "power":
            return _power_now(terms, view, NUMBERS[argument])
        case "take" if me["decision"]["kind"] == "use":
            return terms._("Instead of using the power.")
        case "resist":
            return _takes_back(terms, min(2 * int(argument), me["discard_count"]))
        case "give-up":
            return terms._("Back to 3 Will and all your Places, but Assimilation +1.")
    return terms.token_effect(verb) if verb in TOKENS else ""


def _power_now(terms: Terms, view: Json, place: int) -> str:
    _ = terms._
    discards = _me(terms, view)["discard_count"]
    persecuted = in_play(view, "persecution")
    if place == BEACH and view["beach_marker"]:
        return _("Take the marker off the Beach: Rescue +1.")
    if place == BEACH:
        return _("Put the marker on the Beach. Whoever takes it off gains Rescue +1.")
    if place == WRECK:
        return _("Rescue +1.")
    if place == LAIR:
        return _takes_back(terms, min(discards, 1) if persecuted else discards)
    if place not in (JUNGLE, SWAMP):
        return terms.power(place)
    if not discards:
        return _("Take back the card that you played.")
    if persecuted:
        return _("Take back the card that you played, or 1 discard.")
    return terms.power(JUNGLE if discards == 1 else place)


def _takes_back(terms: Terms, count: int) -> str:
    if not count:
        return terms._("You have no discards to take back.")
    return terms.ngettext("Take back %(num)d discard.", "Take back %(num)d discards.", count)


def _me(terms: Terms, view: Json) -> Json:
    me: Json = view["seats"][terms.seat or CREATURE]
    return me
