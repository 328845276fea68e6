"""What the coach expects of the other seats."""

from spieltisch.bots.not_alone.advice import likely_places
from spieltisch.engine.game import Seen
from spieltisch.engine.history import Json


def forecast(seen: Seen) -> Json:
    """`{seat: {place: chance}}`. For the Creature's seat, it is the place of its token."""
    return {
        str(seat): {str(place): round(float(chance), 3) for place, chance in odds.items()}
        for seat, odds in likely_places(seen).items()
    }
