"""Phase 2: the Creature places its tokens, and then the River's second Place goes back."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine.actions import ActionSet
from spieltisch.games.not_alone.rules import board, hands, refusals, tokens, verbs
from spieltisch.games.not_alone.rules.state import Player, Question, Table


def place_tokens(table: Table) -> None:
    creature = table.creature()
    if table.creature_token == 0:
        table.ask(creature, tokens.CREATURE)
    elif table.target_token == 0 and table.target_size() > 0:
        table.ask(creature, tokens.TARGET, table.target_size())
    elif table.artemia_token == 0 and table.artemia_size() > 0:
        table.ask(creature, tokens.ARTEMIA, table.artemia_size())
    else:
        table.next_step()


def leave_the_river(table: Table) -> None:
    for player in table.seats:
        if player.lays_two == board.RIVER and player.sealed == 0:
            table.ask(player, _KEEP)
    if table.to_act != 0:
        return
    for player in table.seats:
        if player.sealed != 0:
            other = player.laid & ~hands.unseal(player)
            hands.pick_up(table, player, other, "river", player.alone())
    table.next_step()


class Keep(Question):
    kind = "river"
    verb = "keep"
    refusal = refusals.NOT_LAID

    def offer(self, table: Table, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.KEEP, player.laid)

    def answer(self, table: Table, player: Player, action: i64) -> None:
        hands.seal(table, player, action - verbs.KEEP, "river")


_KEEP: Final = Keep()
