"""What a seat is being asked, in one sentence."""

from spieltisch.engine.errors import N_
from spieltisch.i18n.language import capitalised
from ..rules.player import CREATURE
from ..rules.view_types import HuntedSeat, View, decision_of, hunted_in, visited_place
from .cards import CARD_TEXTS
from .terms import Terms

_QUESTIONS = {
    "early-hunt": N_("Do you play a Hunt card before the Hunted explore?"),
    "lay-second": N_("Lay your second Place."),
    "hunt": N_("Do you play a Hunt card? If not, go on to place your tokens."),
    "place-creature": N_("Where do you hunt? Place the Creature token."),
    "hunting-window": N_("The tokens are down. Do you play a card before the reveal?"),
    "river": N_("River: which of your two Places do you explore?"),
    "reckoning-window": N_("The Places are revealed. Do you play a card before they take effect?"),
    "end-window": N_("Do you play a card before the round ends?"),
    "order": N_("Which of your two Places comes first?"),
    "rover": N_("Which Place do you take from the reserve?"),
    "shelter": N_("Shelter: which Survival card do you keep?"),
    "source": N_("Source: does someone regain 1 Will, or do you draw a Survival card?"),
    "detector": N_("The Artemia token is with you %(at)s. Do you play the Detector?"),
    "dodge": N_("The Creature has found you %(at)s. Do you play Dodge?"),
    "use": N_("You are %(at)s. What do you do?"),
} | {kind: text for card in CARD_TEXTS.values() for kind, text in card.questions.items()}
_WITHOUT_THE_CARD = {
    "detector": N_("The Artemia token is with you %(at)s, and you hold no Detector."),
    "dodge": N_("The Creature has found you %(at)s, and you hold no Dodge."),
}
_WINDOWS = {
    "early-hunt": N_("The Hunted are about to explore."),
    "hunting-window": N_("The tokens are down."),
    "reckoning-window": N_("The Places are revealed."),
    "detector": N_("%(name)s meets the Artemia token."),
    "dodge": N_("%(name)s is found."),
    "end-window": N_("The round is about to end."),
}


def window(terms: Terms, view: View, kind: str) -> str:
    """The question to everybody at a shared device, with what is at stake for all to see."""
    _, visit = terms._, view["visit"]
    sentences = [_(_WINDOWS[kind], name=terms.names[visit["seat"]] if visit else "")]
    if kind == "end-window" and view["rescue_left"] == 1:
        sentences.append(_("Rescue arrives unless a card stops it."))
    if kind == "dodge" and view["assimilation_left"] == 1:
        sentences.append(_("One more step of Assimilation ends the game."))
    return " ".join([*sentences, _("Does anyone play a card?")])


def question(terms: Terms, view: View) -> str:
    seat = terms.seat or CREATURE
    decision, place = decision_of(view, seat), visited_place(view)
    kind, left = decision["kind"], decision["left"]
    sentence = _QUESTIONS.get(f"{kind}:{decision['cause']}") or _QUESTIONS.get(kind)
    if kind in _WITHOUT_THE_CARD and kind not in (
        hunted_in(view)[seat]["survival_cards"] or [kind]
    ):
        sentence = _WITHOUT_THE_CARD[kind]
    if sentence:
        return terms._(sentence, at=terms.at(place) if place else "")
    match kind:
        case "explore":
            return _explore(terms, view, hunted_in(view)[seat])
        case "place-target" | "place-artemia":
            return _place_token(terms, view, kind.removeprefix("place-"))
        case "phobia-hide":
            return terms.ngettext(
                "Phobia: hide %(num)d more Place. The Creature sees the rest of your hand.",
                "Phobia: hide %(num)d Places. The Creature sees the rest of your hand.",
                left,
            )
    cause = capitalised(terms.cause(decision["cause"] or kind))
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


def _explore(terms: Terms, view: View, me: HuntedSeat) -> str:
    # On a shared screen the hand is covered; then the plain question is asked.
    needed = 2 if me["lays_two"] else 1
    if me["hand"] is not None and len(set(me["hand"]) - set(view["barred"])) < needed:
        return terms._("You have too few Places to lay. Get some back first.")
    if me["lays_two"] == "river":
        return terms._("River: lay two Places. You keep one once the tokens are down.")
    if me["lays_two"] == "artefact":
        return terms._("Artefact: lay two Places. You explore both.")
    return terms._("Where do you go? Lay a Place face down.")


def _place_token(terms: Terms, view: View, token: str) -> str:
    name = terms.token(token)
    if view["tokens"][token]:
        return terms._("Which adjacent place does the %(token)s cover as well?", token=name)
    if view["tokens_due"][token] > 1:
        return terms._("Place the %(token)s on the first of two adjacent places.", token=name)
    return terms._("Place the %(token)s.", token=name)
