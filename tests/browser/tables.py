"""Tables whose other seats are moved through the API."""

from tests.server.helpers import new_table


def prefer(*wanted):
    def choose(actions):
        return next(a for want in wanted for a in actions if a.startswith(want))

    return choose


def exploring(api, players=2):
    """A game of Not Alone in which the Hunted are about to lay their first Place."""
    table = new_table(api, "not-alone", ["human"] * players)
    table.move(0, prefer("pass"))
    return table


WITHOUT_CARDS = prefer("lay:jungle", "creature:wreck", "pass", "power")
