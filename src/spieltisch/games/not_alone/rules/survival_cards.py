"""The Hunted's 15 Survival cards."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.history import EVERYONE
from spieltisch.games.not_alone.rules import (
    board,
    counters,
    effects,
    hands,
    places,
    refusals,
    steps,
    tokens,
    trail,
    verbs,
)
from spieltisch.games.not_alone.rules.card import Card
from spieltisch.games.not_alone.rules.deck import CREATURE_HAND, card_name
from spieltisch.games.not_alone.rules.hands import Discard, TakeBack
from spieltisch.games.not_alone.rules.state import GameState, Player, Question
from spieltisch.games.not_alone.rules.tokens import Token


class Adrenaline(Card):
    kind = "adrenaline"
    moment: i64 = steps.EXPLORE
    needs = refusals.FULL_WILL

    def can_play(self, state: GameState, player: Player) -> bool:
        return player.will < board.MAX_WILL

    def play(self, state: GameState, player: Player) -> None:
        counters.change_will(state, player, 1, self.kind)


class Ingenuity(Card):
    kind = "ingenuity"
    moment: i64 = steps.EXPLORE
    needs = refusals.MARKER_ON

    def can_play(self, state: GameState, player: Player) -> bool:
        return not state.beach_marker

    def play(self, state: GameState, player: Player) -> None:
        counters.set_beach_marker(state, player, True, self.kind)


class Sacrifice(Card):
    """Discard 1 Place, and the Creature plays no further Hunt card this round."""

    kind = "sacrifice"
    moment: i64 = steps.EXPLORE
    needs = refusals.NOTHING_TO_SACRIFICE

    def can_play(self, state: GameState, player: Player) -> bool:
        return player.hand != 0 and state.creature().allowance > 0

    def play(self, state: GameState, player: Player) -> None:
        state.creature().allowance = 0
        _TO_SACRIFICE.start(state, player, 1)


class SixthSense(Card):
    kind = "sixth-sense"
    moment: i64 = steps.EXPLORE
    needs = refusals.NO_DISCARDS

    def can_play(self, state: GameState, player: Player) -> bool:
        return player.discards != 0

    def play(self, state: GameState, player: Player) -> None:
        _BY_SIXTH_SENSE.start(state, player, 2)


class Smokescreen(Card):
    kind = "smokescreen"
    moment: i64 = steps.EXPLORE
    lasting: i64 = effects.HIDDEN_DISCARDS

    def play(self, state: GameState, player: Player) -> None:
        for seat in range(1, state.players):
            state.seats[seat].start_trail()


class StrikeBack(Card):
    """2 random Hunt cards are shown and go under the deck, in the order drawn."""

    kind = "strike-back"
    moment: i64 = steps.EXPLORE

    def play(self, state: GameState, player: Player) -> None:
        creature = state.creature()
        shown: list[str] = []
        while len(shown) < 2 and creature.cards != 0:
            card = state.draw(CREATURE_HAND, creature.cards)
            creature.cards &= ~bits.only(card)
            state.hunt_deck.put_under(card)
            shown.append(card_name(CREATURE_HAND, card))
        if state.telling:
            state.tell({"type": "strike-back", "seat": player.seat, "cards": shown})


class Vortex(Card):
    """Swap a laid Place for a discard."""

    kind = "vortex"
    moment: i64 = steps.HUNTING_WINDOW
    needs = refusals.NO_DISCARDS
    verb = "choose"
    refusal = refusals.NOT_LAID

    def can_play(self, state: GameState, player: Player) -> bool:
        return player.discards != 0

    def play(self, state: GameState, player: Player) -> None:
        state.settle(player, self)

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.CHOOSE, player.laid)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        hands.seal(state, player, action - verbs.CHOOSE, self.kind)
        state.settle(player, _VORTEX_TAKE)


class VortexTake(Question):
    kind = "vortex-take"
    verb = "take"
    refusal = refusals.NOT_DISCARDED

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.TAKE, player.discards)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        going, coming = hands.unseal(player), bits.only(action - verbs.TAKE)
        audience = state.sees_discards(player)
        player.start_trail()
        # In three passages, so that a viewer knows that the same card did not come back.
        player.note(trail.PILE, trail.SWAPPING, coming, audience)
        player.note(trail.LAID, trail.PILE, going, audience)
        player.note(trail.SWAPPING, trail.LAID, coming, audience)
        player.laid ^= going | coming
        player.discards ^= going | coming
        if state.telling:
            event = {"type": "vortex", "seat": player.seat, "out": None, "in": None}
            state.tell(event, EVERYONE & ~audience)
            state.tell(event | {"out": bits.lowest(going), "in": bits.lowest(coming)}, audience)


class Detector(Card):
    kind = "detector"
    moment: i64 = steps.MEET_ARTEMIA

    def play(self, state: GameState, player: Player) -> None:
        player.spared_step = steps.MEET_ARTEMIA


class Dodge(Card):
    kind = "dodge"
    moment: i64 = steps.MEET_CREATURE

    def play(self, state: GameState, player: Player) -> None:
        player.spared_step = steps.MEET_CREATURE


class Drone(Card):
    """Use the Rover's power instead of your place's."""

    kind = "drone"
    moment: i64 = steps.USE
    needs = refusals.NO_PLACE_TO_GAIN

    def can_play(self, state: GameState, player: Player) -> bool:
        return places.power_of(board.ROVER).works(state, player)

    def play(self, state: GameState, player: Player) -> None:
        places.use_power(state, player, board.ROVER, self.kind, by_lair=False)


class Gate(Card):
    """Use an adjacent place's power instead of your place's."""

    kind = "gate"
    moment: i64 = steps.USE
    needs = refusals.NO_POWER_NEXT_DOOR

    def can_play(self, state: GameState, player: Player) -> bool:
        return places.working(state, player, self._within_reach(state)) != 0

    def play(self, state: GameState, player: Player) -> None:
        state.settle(player, self)

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.POWER, places.working(state, player, self._within_reach(state)))

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        power = action - verbs.POWER
        by_lair = not bits.has(self._next_door(state), power)
        places.use_power(state, player, power, self.kind, by_lair)

    def why_not(self, state: GameState, player: Player, action: i64) -> str:
        if verbs.verb_of(action) == "power":
            return places.why_no_power(action - verbs.POWER, self._within_reach(state))
        return super().why_not(state, player, action)

    def _next_door(self, state: GameState) -> i64:
        return places.copyable(board.adjacent(bits.only(state.visited_place())))

    def _within_reach(self, state: GameState) -> i64:
        return places.powers_at(state, self._next_door(state))


class MoveToken(Question):
    verb = "move"
    refusal = refusals.NOT_ADJACENT

    def __init__(self, kind: str = "", cause: str = "", token: Token = tokens.ARTEMIA) -> None:
        self.kind = kind
        self.cause = cause
        self.token = token

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.MOVE, board.adjacent(self.token.places(state)))

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        self.token.move(state, player, action - verbs.MOVE)


class Hologram(Card):
    kind = "hologram"
    moment: i64 = steps.RECKONING_WINDOW
    needs = refusals.NO_ARTEMIA_TOKEN

    def can_play(self, state: GameState, player: Player) -> bool:
        return state.artemia_token != 0

    def play(self, state: GameState, player: Player) -> None:
        state.ask(player, _MOVE_ARTEMIA)


class WrongTrack(Card):
    kind = "wrong-track"
    moment: i64 = steps.RECKONING_WINDOW

    def play(self, state: GameState, player: Player) -> None:
        state.settle(player, self)

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add(verbs.TOKEN_CREATURE)
        if state.clone_token() != 0:
            actions.add(verbs.TOKEN_TARGET)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        state.ask(player, _MOVE_CREATURE if action == verbs.TOKEN_CREATURE else _MOVE_CLONE)


class Amplifier(Card):
    kind = "amplifier"
    moment: i64 = steps.END_WINDOW
    needs = refusals.MARKER_OFF

    def can_play(self, state: GameState, player: Player) -> bool:
        return state.beach_marker

    def play(self, state: GameState, player: Player) -> None:
        counters.set_beach_marker(state, player, False, self.kind)


class DoubleBack(Card):
    """Take back a Place that you played this round."""

    kind = "double-back"
    moment: i64 = steps.END_WINDOW
    needs = refusals.NO_PLACE_LYING
    verb = "take"
    refusal = refusals.NOT_LAID

    def can_play(self, state: GameState, player: Player) -> bool:
        return player.laid != 0

    def play(self, state: GameState, player: Player) -> None:
        state.settle(player, self)

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.TAKE, player.laid)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        hands.pick_up(state, player, bits.only(action - verbs.TAKE), self.kind)


_TO_SACRIFICE: Final = Discard("sacrifice")
_BY_SIXTH_SENSE: Final = TakeBack("sixth-sense")
_VORTEX_TAKE: Final = VortexTake()
_MOVE_ARTEMIA: Final = MoveToken("hologram", "", tokens.ARTEMIA)
_MOVE_CREATURE: Final = MoveToken("wrong-track-to", "creature", tokens.CREATURE)
_MOVE_CLONE: Final = MoveToken("wrong-track-to", "target", tokens.TARGET)

SURVIVAL_CARDS: Final[list[Card]] = [
    Adrenaline(), Amplifier(), Detector(), Dodge(), DoubleBack(), Drone(), Gate(), Hologram(),
    Ingenuity(), Sacrifice(), SixthSense(), Smokescreen(), StrikeBack(), Vortex(), WrongTrack(),
]  # fmt: skip
