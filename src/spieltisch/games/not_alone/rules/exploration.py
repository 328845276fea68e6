"""Phase 1: all Hunted at once resist, give up or play a card, and end by laying a Place."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.errors import N_
from . import counters, hands, refusals, steps, trail, verbs
from .card_play import CardMoment
from .event_types import Event
from .hands import TakeBack
from .player import Player, Question
from .state import GameState


def explore(state: GameState) -> None:
    if state.seats[1].laid != 0:
        state.next_step()
        return
    # Before the Hunted explore, only Force Field can have put the Target down.
    state.barred = state.target_token
    for seat in range(1, state.players):
        state.ask(state.seats[seat], _EXPLORE)


def resume(state: GameState, player: Player) -> None:
    """A seat goes on exploring until it has laid, without waiting for the others."""
    if player.laid == 0 and not bits.has(state.to_act, player.seat):
        state.ask(player, _EXPLORE)


def returned_by_resisting(paid: i64) -> i64:
    return 2 * paid


class Explore(CardMoment):
    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        layable = player.hand & state.open_places()
        if player.lays_two == 0 or bits.count(layable) >= 2:
            actions.add_each(verbs.LAY, layable)
        if player.discards != 0 and not player.resisted:
            if player.will > 1:
                actions.add(verbs.RESIST + 1)
            if player.will > 2:
                actions.add(verbs.RESIST + 2)
        if player.discards != 0 or player.will < state.max_will:
            actions.add(verbs.GIVE_UP)
        self.offer_cards(state, player, actions)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        if action <= verbs.RESIST:
            _lay(state, player, action - verbs.LAY)
            if player.lays_two != 0:
                state.ask(player, _LAY_SECOND)
        elif action < verbs.GIVE_UP:
            _resist(state, player, action - verbs.RESIST)
        elif action == verbs.GIVE_UP:
            _give_up(state, player)
        else:
            super().answer(state, player, action)

    def why_not(self, state: GameState, player: Player, action: i64) -> str:
        verb = verbs.verb_of(action)
        if verb == "lay":
            return _why_not_lay(state, player, action - verbs.LAY)
        if verb == "resist":
            return _why_not_resist(player)
        if verb == "give-up":
            return N_("With full Will and no discards, giving up would gain you nothing.")
        if verb == "pass":
            return N_("You must lay a Place.")
        return super().why_not(state, player, action)


class LaySecond(Question):
    kind = "lay-second"

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.LAY, player.hand & state.open_places())

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        _lay(state, player, action - verbs.LAY)

    def why_not(self, state: GameState, player: Player, action: i64) -> str:
        if verbs.verb_of(action) == "lay":
            return _why_not_lay(state, player, action - verbs.LAY)
        return N_("Lay your second Place first.")


def _lay(state: GameState, player: Player, place: i64) -> None:
    player.hand &= ~bits.only(place)
    player.laid |= bits.only(place)
    player.note(trail.HAND, trail.LAID, bits.only(place), player.alone())
    if state.telling:
        event: Event = {"type": "lay", "seat": player.seat, "place": place}
        state.tell_secret(event, "place", player.alone())


def _resist(state: GameState, player: Player, paid: i64) -> None:
    player.resisted = True
    if state.telling:
        state.tell({"type": "resist", "seat": player.seat, "paid": paid})
    counters.change_will(state, player, -paid, "resist")
    _BY_RESISTING.start(state, player, returned_by_resisting(paid))


def _give_up(state: GameState, player: Player) -> None:
    if state.telling:
        state.tell({"type": "give-up", "seat": player.seat})
    counters.change_will(state, player, state.max_will - player.will, "give-up")
    hands.take_back(state, player, player.discards, "give-up")
    counters.assimilate_for_giving_up(state, player)


def _why_not_lay(state: GameState, player: Player, place: i64) -> str:
    if not bits.has(player.hand, place):
        return refusals.NOT_IN_HAND
    if bits.has(state.barred, place):
        return N_("The Force Field bars that place this round.")
    return N_("You must lay two Places, so first get some back.")


def _why_not_resist(player: Player) -> str:
    if player.resisted:
        return N_("You have already resisted this round.")
    if player.discards == 0:
        return refusals.NO_DISCARDS
    return N_("Resisting must leave you 1 Will. Paying the last is giving up.")


_EXPLORE: Final = Explore("explore", steps.EXPLORE)
_LAY_SECOND: Final = LaySecond()
_BY_RESISTING: Final = TakeBack("resist")
