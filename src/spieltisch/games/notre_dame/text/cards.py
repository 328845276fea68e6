"""What each thing is called and what it does. German needs a form for each grammatical case."""

from typing import NamedTuple

from spieltisch.engine.errors import N_


class Entry(NamedTuple):
    name: str
    effect: str


class Person(NamedTuple):
    name: str
    as_object: str
    effect: str


class Place(NamedTuple):
    into: str
    out_of: str


CARDS = {
    "school": Entry(N_("Cloister school"), N_("Take 1 cube for each piece here.")),
    "bank": Entry(N_("Bank"), N_("Take 1 coin for each piece here.")),
    "residence": Entry(N_("Residence"), N_("Gain 1 prestige for each piece here.")),
    "coach-house": Entry(
        N_("Coach house"), N_("Drive up to 1 street per piece here; collect a message.")
    ),
    "inn": Entry(N_("Inn"), N_("1 coin, 1 cube or 1 rat less. Twice from 4 pieces on.")),
    "park": Entry(N_("Park"), N_("Rats -1. Every 2 pieces add 1 to each prestige gain.")),
    "hospital": Entry(N_("Hospital"), N_("Rats -1. Each piece keeps off 1 rat every round.")),
    "cathedral": Entry(N_("Notre Dame"), N_("Donate 1, 2 or 3 coins for 1, 3 or 6 prestige.")),
    "friend": Entry(N_("Friend"), N_("Move your friend to another sector and use it.")),
}

PLACES = {
    "school": Place(N_("into the cloister school"), N_("from the cloister school")),
    "bank": Place(N_("into the bank"), N_("from the bank")),
    "residence": Place(N_("into the residence"), N_("from the residence")),
    "coach-house": Place(N_("into the coach house"), N_("from the coach house")),
    "inn": Place(N_("into the inn"), N_("from the inn")),
    "park": Place(N_("into the park"), N_("from the park")),
    "hospital": Place(N_("into the hospital"), N_("from the hospital")),
    "cathedral": Place(N_("into the cathedral"), N_("from the cathedral")),
    "supply": Place(N_("back into the general supply"), N_("from the general supply")),
}

PERSONS = {
    "hostess": Person(
        N_("Hostess"), N_("the hostess"), N_("3 prestige, and 1 coin, 1 cube or 1 rat less.")
    ),
    "doctor": Person(
        N_("Doctor"), N_("the doctor"), N_("The rats on this round’s persons do not count for you.")
    ),
    "money-lender": Person(
        N_("Money lender"), N_("the money lender"), N_("2 coins and 1 prestige.")
    ),
    "jester": Person(
        N_("Jester"), N_("the jester"), N_("Move one of your pieces to another sector and use it.")
    ),
    "minstrel": Person(
        N_("Minstrel"),
        N_("the minstrel"),
        N_("Move 1 to 3 pieces from one sector to another, without using it."),
    ),
    "monk": Person(N_("Monk"), N_("the monk"), N_("2 cubes and 1 prestige.")),
    "city-guard": Person(
        N_("City guard"),
        N_("the city guard"),
        N_("1 prestige for each piece in your sectors and the cathedral."),
    ),
    "night-watchman": Person(
        N_("Night watchman"),
        N_("the night watchman"),
        N_("1 prestige for each of your empty sectors."),
    ),
    "bishop": Person(
        N_("Bishop"),
        N_("the bishop"),
        N_("Put a cube from the general supply into an empty sector and use it."),
    ),
    "beggar-king": Person(
        N_("Beggar king"), N_("the beggar king"), N_("9 prestige, less 1 for each of your rats.")
    ),
    "guild-master": Person(
        N_("Guild master"),
        N_("the guild master"),
        N_("2 prestige for each sector with 2 or more pieces."),
    ),
    "advocate": Person(
        N_("Advocate"), N_("the advocate"), N_("3 prestige for each pair of your messages.")
    ),
    "mayor": Person(
        N_("Mayor"), N_("the mayor"), N_("3 prestige for each sector with 3 or more pieces.")
    ),
    "lady": Person(
        N_("Lady"), N_("the lady"), N_("1 prestige for each piece in your fullest sector.")
    ),
    "carpenter": Person(
        N_("Carpenter"), N_("the carpenter"), N_("1 prestige for each sector that holds a piece.")
    ),
}

MESSAGES = {
    "coin": N_("1 prestige and 1 coin"),
    "cube": N_("2 prestige and 1 cube"),
    "rat": N_("3 prestige and rats -1"),
    "prestige": N_("4 prestige"),
}

MARKETS = {
    "centre": N_("central market in %(borough)s"),
    "inner-left": N_("inner left market in %(borough)s"),
    "inner-right": N_("inner right market in %(borough)s"),
    "outer-left": N_("outer left market in %(borough)s"),
    "outer-right": N_("outer right market in %(borough)s"),
}

# A borough that nobody owns is called after its coat of arms.
ARMS = (
    N_("the Lily borough"),
    N_("the Star borough"),
    N_("the Moon borough"),
    N_("the Heart borough"),
    N_("the Tower borough"),
)

PHASES = {
    "draft": N_("Card draft"),
    "actions": N_("Actions"),
    "hiring": N_("Hiring"),
    "plague": N_("Plague"),
    "over": N_("Final score"),
}

# Sources of gains and losses that are neither a card nor a person.
SOURCES = {
    "donation": N_("Donation"),
    "message": N_("Message"),
    "hire": N_("Fee"),
    "plague": N_("Outbreak"),
}

PHRASES = {
    "hello": N_("Bonjour, everyone!"),
    "good-luck": N_("Good luck!"),
    "well-played": N_("Well played!"),
    "oh-no": N_("Oh no!"),
    "rats": N_("These rats!"),
    "thanks": N_("Thanks for the card!"),
    "good-game": N_("Good game!"),
}
