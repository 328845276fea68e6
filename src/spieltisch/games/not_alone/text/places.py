"""The ten places. German declines them, so each form is translated whole."""

from typing import NamedTuple

from spieltisch.engine.errors import N_
from ..rules import board


class PlaceText(NamedTuple):
    name: str
    the: str
    """As the object of a verb."""
    at: str
    to: str
    gist: str
    """The power in the few words that fit on the board."""
    power: str
    note: str = ""


PLACES = {
    board.LAIR: PlaceText(
        N_("Lair"), N_("the Lair"), N_("at the Lair"), N_("to the Lair"),
        N_("All discards back, or copy the Creature’s place"),
        N_("Take back all your discards, or use the power of the place under the Creature token. "
           "If you are caught here, you lose 1 more Will."),
        N_("The Lair’s own power does not return the Lair itself. The copied place may carry "
           "tokens or be ineffective. With a Clone, either token’s place may be copied."),
    ),
    board.JUNGLE: PlaceText(
        N_("Jungle"), N_("the Jungle"), N_("in the Jungle"), N_("to the Jungle"),
        N_("This card and 1 discard back"),
        N_("Take back the card that you played and 1 discard."),
        N_("A copied Jungle returns the card that you really played."),
    ),
    board.RIVER: PlaceText(
        N_("River"), N_("the River"), N_("at the River"), N_("to the River"),
        N_("Next round lay two, keep one"),
        N_("Next round, lay two Places. Once the tokens are down, keep one and take the other "
           "back."),
        N_("Nobody sees which Place you took back. You cannot start both River and Artefact in one "
           "round."),
    ),
    board.BEACH: PlaceText(
        N_("Beach"), N_("the Beach"), N_("on the Beach"), N_("to the Beach"),
        N_("Marker on, or off for Rescue +1"),
        N_("If the marker is off the Beach, put it on. If it is on, take it off: Rescue +1. "
           "Works once a round for the whole team."),
        N_("A copy uses up the Beach for the round. Ingenuity and Amplifier do not."),
    ),
    board.ROVER: PlaceText(
        N_("Rover"), N_("the Rover"), N_("at the Rover"), N_("to the Rover"),
        N_("A new Place from the reserve"),
        N_("Take a Place that you do not own yet from the reserve into your hand."),
        N_("The reserve holds Places 6 to 10, and may run out. A Place that you take is yours for "
           "the rest of the game."),
    ),
    board.SWAMP: PlaceText(
        N_("Swamp"), N_("the Swamp"), N_("in the Swamp"), N_("to the Swamp"),
        N_("This card and 2 discards back"),
        N_("Take back the card that you played and 2 discards."),
        N_("With fewer than 2 discards, take what there is. A copied Swamp returns the card that "
           "you really played."),
    ),
    board.SHELTER: PlaceText(
        N_("Shelter"), N_("the Shelter"), N_("at the Shelter"), N_("to the Shelter"),
        N_("Draw 2 Survival cards, keep one"),
        N_("Draw 2 Survival cards. Keep one and discard the other."),
        N_("If only one card can be drawn, you keep it. A card may be played in the round in which "
           "it is drawn."),
    ),
    board.WRECK: PlaceText(
        N_("Wreck"), N_("the Wreck"), N_("at the Wreck"), N_("to the Wreck"),
        N_("Rescue +1, once a round"),
        N_("Rescue +1. Works once a round for the whole team."),
        N_("A copy uses up the Wreck for the round."),
    ),
    board.SOURCE: PlaceText(
        N_("Source"), N_("the Source"), N_("at the Source"), N_("to the Source"),
        N_("1 Will back, or a Survival card"),
        N_("One of the Hunted who has lost some Will, but not all, regains 1, and it may be you. "
           "Or draw a Survival card."),
    ),
    board.ARTEFACT: PlaceText(
        N_("Artefact"), N_("the Artefact"), N_("at the Artefact"), N_("to the Artefact"),
        N_("Next round explore two Places"),
        N_("Next round, lay two Places and explore both. This power cannot be copied."),
        N_("Each of the two Places meets its own tokens. If both come up in the same step, you "
           "choose the order."),
    ),
}  # fmt: skip
