"""What a seat is being asked, in one sentence."""

from spieltisch.engine.errors import N_
from spieltisch.engine.history import Json
from spieltisch.games.not_alone.text.terms import CREATURE, Terms, capitalised

_PLAIN = {
    "early-hunt": N_("Do you play a Hunt card before the Hunted explore?"),
    "lay-second": N_("Lay your second Place."),
    "hunt": N_("Do you play a Hunt card? If not, go on to place your tokens."),
    "place-creature": N_("Where do you hunt? Place the Creature token."),
    "hunting-window": N_("The tokens are down. Do you play a card before the reveal?"),
    "river": N_("River: which of your two Places do you explore?"),
    "reckoning-window": N_("The Places are revealed. Do you play a card before they take effect?"),
    "end-window": N_("Do you play a card before the round ends?"),
    "order": N_("Which of your two Places comes first?"),
    "take-one": N_("Persecution: which one Place do you take back?"),
    "rover": N_("Which Place do you take from the reserve?"),
    "shelter": N_("Shelter: which Survival card do you keep?"),
    "source": N_("Source: does someone regain 1 Will, or do you draw a Survival card?"),
    "anticipation": N_("Anticipation: whom do you expect to catch?"),
    "ascendancy": N_("Ascendancy: who must discard all but 2 Places?"),
    "phobia": N_("Phobia: who must show you all but 2 Places?"),
    "detour": N_("Detour: whom do you move?"),
    "forbidden-zone": N_("Forbidden Zone: which Place do you discard?"),
    "scream": N_("Scream: do you discard 2 Places or lose 1 Will?"),
    "toxin": N_("Toxin: which Survival card do you discard?"),
    "cataclysm": N_("Cataclysm: which place becomes ineffective?"),
    "detour-which": N_("Detour: from which of the two places?"),
    "detour-to": N_("Detour: to which adjacent place?"),
    "vortex": N_("Vortex: which of your laid Places do you swap?"),
    "vortex-take": N_("Vortex: which discard do you lay instead?"),
    "gate": N_("Gate: which place’s power do you use?"),
    "hologram": N_("Hologram: where do you move the Artemia token?"),
    "wrong-track": N_("Wrong Track: do you move the Creature token or the Clone?"),
    "double-back": N_("Double Back: which Place do you take back?"),
}
_AT_A_PLACE = {
    "detector": N_("The Artemia token is with you %(at)s. Do you play the Detector?"),
    "dodge": N_("The Creature has found you %(at)s. Do you play Dodge?"),
    "use": N_("You are %(at)s. What do you do?"),
}
_WITHOUT_THE_CARD = {
    "detector": N_("The Artemia token is with you %(at)s, and you hold no Detector."),
    "dodge": N_("The Creature has found you %(at)s, and you hold no Dodge."),
}


def question(terms: Terms, view: Json) -> str:
    me = view["seats"][terms.seat or CREATURE]
    decision = me["decision"]
    kind, left = decision["kind"], decision["left"]
    if kind in _PLAIN:
        return terms._(_PLAIN[kind])
    if kind in _WITHOUT_THE_CARD and kind not in (me["survival_cards"] or [kind]):
        return terms._(_WITHOUT_THE_CARD[kind], at=terms.at(view["visit"]["place"]))
    if kind in _AT_A_PLACE:
        return terms._(_AT_A_PLACE[kind], at=terms.at(view["visit"]["place"]))
    match kind:
        case "explore":
            return _explore(terms, view, me)
        case "place-target" | "place-artemia":
            return _place_token(terms, view, kind.removeprefix("place-"))
        case "wrong-track-to" if decision["cause"] == "target":
            return terms._("Wrong Track: where do you move the Clone?")
        case "wrong-track-to":
            return terms._("Wrong Track: where do you move the Creature token?")
        case "phobia-hide":
            return terms.ngettext(
                "Phobia: hide %(num)d more Place. The Creature sees the rest of your hand.",
                "Phobia: hide %(num)d Places. The Creature sees the rest of your hand.",
                left,
            )
    cause = capitalised(terms.cause(decision["cause"]))
    if kind == "take-back":
        return terms.ngettext(
            "%(cause)s: take back %(num)d discard.",
            "%(cause)s: take back %(num)d discards.",
            left,
            cause=cause,
        )
    return terms.ngettext(
        "%(cause)s: discard %(num)d Place from your hand.",
        "%(cause)s: discard %(num)d Places from your hand.",
        left,
        cause=cause,
    )


def _explore(terms: Terms, view: Json, me: Json) -> str:
    # On a shared screen the hand is covered; then the plain question is asked.
    needed = 2 if me["lays_two"] else 1
    if me["hand"] is not None and len(set(me["hand"]) - set(view["barred"])) < needed:
        return terms._("You have too few Places to lay. Get some back first.")
    if me["lays_two"] == "river":
        return terms._("River: lay two Places. You keep one once the tokens are down.")
    if me["lays_two"] == "artefact":
        return terms._("Artefact: lay two Places. You explore both.")
    return terms._("Where do you go? Lay a Place face down.")


def _place_token(terms: Terms, view: Json, token: str) -> str:
    name = terms.token(token)
    if view["tokens"][token]:
        return terms._("Which adjacent place does the %(token)s cover as well?", token=name)
    if view["tokens_due"][token] > 1:
        return terms._("Place the %(token)s on the first of two adjacent places.", token=name)
    return terms._("Place the %(token)s.", token=name)
