"""The reasons that several cards, powers or questions give for what they do not allow."""

from typing import Final

from spieltisch.engine.errors import N_

NOT_IN_HAND: Final = N_("That Place is not in your hand.")
NOT_DISCARDED: Final = N_("That Place is not among your discards.")
NOT_LAID: Final = N_("Choose one of the two Places that you laid.")
NOT_ADJACENT: Final = N_("Choose an adjacent place.")
NOT_HELD: Final = N_("You do not hold that card.")
NO_DISCARDS: Final = N_("You have no discards.")
