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


def play_script(table, script):
    """Plays moves such as "1 lay:river", with as few passes as they need. "1 ?lay" only waits."""

    def legal(seat):
        return table.state(int(seat))["legal_actions"]

    for seat, wanted in (move.split() for move in script.split(",") if move):
        while not any(action.startswith(wanted.lstrip("?")) for action in legal(seat)):
            passers = [one for one in table.state()["to_act"] if "pass" in legal(one)]
            assert passers, f"Nobody can pass on the way to {wanted}."
            table.move(passers[0], prefer("pass"))
        if not wanted.startswith("?"):
            table.move(int(seat), prefer(wanted))
