"""The reasons that cards, powers and questions give for what they do not allow."""

from typing import Final

from spieltisch.engine.errors import N_

# A choice that is not on offer.
NOT_IN_HAND: Final = N_("That Place is not in your hand.")
NOT_DISCARDED: Final = N_("That Place is not among your discards.")
NOT_LAID: Final = N_("Choose one of the two Places that you laid.")
NOT_THEIR_PLACE: Final = N_("Choose one of the two Places that this Hunted played.")
NOT_PLAYED_OR_DISCARDED: Final = N_("Choose the Place that you played or one of your discards.")
NOT_HIDEABLE: Final = N_("Choose a Place in your hand that you have not hidden yet.")
NOT_IN_RESERVE: Final = N_("You own that Place already, or none of it is left.")
NOT_ADJACENT: Final = N_("Choose an adjacent place.")
NOT_BESIDE_TOKEN: Final = N_("The token's second place must be adjacent to its first.")
NOT_HELD: Final = N_("You do not hold that card.")
NOT_DRAWN: Final = N_("Keep one of the two cards that you drew.")
NOT_HUNTED: Final = N_("Name one of the Hunted.")
NOT_WOUNDED: Final = N_("Only a Hunted at 1 or 2 Will can regain 1.")
HAND_TOO_SMALL: Final = N_("Name a Hunted with 3 or more Places in hand.")

# A card or power whose condition is not met.
NO_DISCARDS: Final = N_("You have no discards.")
NO_LARGE_HAND: Final = N_("No Hunted has 3 or more Places in hand.")
NO_ARTEMIA_TOKEN: Final = N_("The Artemia token is not on a place.")
NO_CARD_TO_DRAW: Final = N_("No Survival card can be drawn now.")
NO_PLACE_TO_GAIN: Final = N_("The reserve has no Place that you lack.")
NO_PLACE_LYING: Final = N_("No Place that you played still lies before you.")
NO_POWER_NEXT_DOOR: Final = N_("No adjacent place has a power that would do anything now.")
NOTHING_TO_COPY: Final = N_("Flashback needs a top Hunt discard that could be played now.")
NOTHING_TO_SACRIFICE: Final = N_(
    "Sacrifice needs a Place in your hand, and a Creature that may still play a card."
)
NOTHING_AT_SOURCE: Final = N_("Nobody can regain Will, and no Survival card can be drawn.")
FULL_WILL: Final = N_("You already have 3 Will.")
MARKER_ON: Final = N_("The marker is already on the Beach.")
MARKER_OFF: Final = N_("The marker is not on the Beach.")
BEACH_SPENT: Final = N_("The Beach has already worked this round.")
WRECK_SPENT: Final = N_("The Wreck has already worked this round.")
LAYS_TWO_ALREADY: Final = N_("You already lay two Places next round.")
