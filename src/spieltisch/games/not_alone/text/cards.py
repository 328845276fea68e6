"""The Hunt and Survival cards, in the order of their phases."""

from typing import NamedTuple

from spieltisch.engine.errors import N_


class CardText(NamedTuple):
    name: str
    effect: str


HUNT_TEXTS = {
    "despair": CardText(N_("Despair"), N_("No Survival card is played or drawn this round.")),
    "force-field": CardText(
        N_("Force Field"),
        N_("Put the Target on 2 adjacent places at once. Neither can be laid this round."),
    ),
    "anticipation": CardText(
        N_("Anticipation"),
        N_("Name one of the Hunted. If they are caught, Assimilation gains 1 more."),
    ),
    "ascendancy": CardText(
        N_("Ascendancy"),
        N_("Name one of the Hunted with 3 or more Places in hand. They discard all but 2."),
    ),
    "fierceness": CardText(N_("Fierceness"), N_("Whoever is caught loses 1 more Will.")),
    "forbidden-zone": CardText(
        N_("Forbidden Zone"), N_("Each of the Hunted discards 1 Place from hand.")
    ),
    "interference": CardText(N_("Interference"), N_("The Beach and the Wreck are ineffective.")),
    "persecution": CardText(N_("Persecution"), N_("The power of a place returns at most 1 card.")),
    "mutation": CardText(N_("Mutation"), N_("The Artemia token also costs 1 Will.")),
    "phobia": CardText(
        N_("Phobia"),
        N_("Name one of the Hunted. They show the Creature all but 2 Places of their hand."),
    ),
    "virus": CardText(N_("Virus"), N_("The Artemia token covers 2 adjacent places.")),
    "clone": CardText(N_("Clone"), N_("The Target is a second Creature token.")),
    "mirage": CardText(
        N_("Mirage"), N_("The Target covers 2 adjacent places. Both are ineffective.")
    ),
    "scream": CardText(
        N_("Scream"), N_("Whoever is at the Target discards 2 Places or loses 1 Will.")
    ),
    "toxin": CardText(
        N_("Toxin"),
        N_("Whoever is at the Target discards 1 Survival card. The place is ineffective."),
    ),
    "cataclysm": CardText(N_("Cataclysm"), N_("Choose a place. It is ineffective.")),
    "detour": CardText(
        N_("Detour"), N_("After the reveal, move one of the Hunted to an adjacent place.")
    ),
    "stasis": CardText(N_("Stasis"), N_("Rescue does not advance at the end of this round.")),
    "tracking": CardText(N_("Tracking"), N_("Next round the Creature may play 2 Hunt cards.")),
    "flashback": CardText(N_("Flashback"), N_("Acts as the top card of the Hunt discard pile.")),
}

SURVIVAL_TEXTS = {
    "adrenaline": CardText(N_("Adrenaline"), N_("Regain 1 Will.")),
    "ingenuity": CardText(N_("Ingenuity"), N_("Put the marker on the Beach.")),
    "sacrifice": CardText(
        N_("Sacrifice"), N_("Discard 1 Place. The Creature plays no further Hunt card this round.")
    ),
    "sixth-sense": CardText(N_("Sixth Sense"), N_("Take back 2 discards.")),
    "smokescreen": CardText(
        N_("Smokescreen"), N_("The discards of all the Hunted are hidden until the round ends.")
    ),
    "strike-back": CardText(
        N_("Strike Back"),
        N_("2 random Hunt cards from the Creature’s hand are shown and go under the deck."),
    ),
    "vortex": CardText(
        N_("Vortex"), N_("Once the tokens are down, swap your laid Place for one of your discards.")
    ),
    "detector": CardText(N_("Detector"), N_("The Artemia token does not affect you this round.")),
    "dodge": CardText(N_("Dodge"), N_("The Creature does not catch you this round.")),
    "drone": CardText(
        N_("Drone"), N_("Instead of using your place, take a new Place from the reserve.")
    ),
    "gate": CardText(
        N_("Gate"), N_("Instead of using your place, use the power of an adjacent one.")
    ),
    "hologram": CardText(N_("Hologram"), N_("Move the Artemia token to an adjacent place.")),
    "wrong-track": CardText(
        N_("Wrong Track"), N_("Move the Creature token, or the Clone, to an adjacent place.")
    ),
    "amplifier": CardText(N_("Amplifier"), N_("Take the marker off the Beach: Rescue +1.")),
    "double-back": CardText(N_("Double Back"), N_("Take back a Place that you played this round.")),
}

CARDS = HUNT_TEXTS | SURVIVAL_TEXTS
