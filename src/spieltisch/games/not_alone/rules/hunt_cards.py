"""The Creature's 20 Hunt cards. Those that name no other moment are played before the tokens."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.games.not_alone.rules import (
    board,
    counters,
    effects,
    hands,
    refusals,
    steps,
    tokens,
    trail,
    verbs,
)
from spieltisch.games.not_alone.rules.card import Card
from spieltisch.games.not_alone.rules.hands import Discard
from spieltisch.games.not_alone.rules.state import CREATURE, GameState, Player, Question


class NamingCard(Card):
    verb = "name"
    refusal = refusals.NOT_HUNTED

    def nameable(self, state: GameState) -> i64:
        return state.hunted_seats()

    def hit(self, state: GameState, named: Player) -> None:
        raise NotImplementedError

    def play(self, state: GameState, player: Player) -> None:
        state.settle(player, self)

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.NAME, self.nameable(state))

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        seat = action - verbs.NAME
        state.aim_last_play(seat, 0)
        if state.telling:
            state.tell({"type": "name", "seat": seat, "card": self.kind})
        self.hit(state, state.seats[seat])


class Despair(Card):
    kind = "despair"
    moment: i64 = steps.EARLY_HUNT
    token: i64 = effects.ARTEMIA_TOKEN
    lasting: i64 = effects.NO_SURVIVAL_CARDS


class ForceField(Card):
    """The Target goes on 2 places at once. Exploration then bars them."""

    kind = "force-field"
    moment: i64 = steps.EARLY_HUNT
    token: i64 = effects.WIDE_TARGET_TOKEN

    def play(self, state: GameState, player: Player) -> None:
        state.ask(player, tokens.TARGET, 2)


class Anticipation(NamingCard):
    """If the named Hunted is caught, Assimilation gains 1 more."""

    kind = "anticipation"

    def hit(self, state: GameState, named: Player) -> None:
        state.anticipated = named.seat


class Ascendancy(NamingCard):
    """The named Hunted discards down to 2 Places."""

    kind = "ascendancy"
    needs = refusals.NO_LARGE_HAND
    refusal = refusals.HAND_TOO_SMALL

    def can_play(self, state: GameState, player: Player) -> bool:
        return self.nameable(state) != 0

    def nameable(self, state: GameState) -> i64:
        seats: i64 = 0
        for player in state.seats:
            if bits.count(player.hand) > 2:
                seats |= player.alone()
        return seats

    def hit(self, state: GameState, named: Player) -> None:
        _TO_ASCENDANCY.start(state, named, bits.count(named.hand) - 2)


class Fierceness(Card):
    kind = "fierceness"
    lasting: i64 = effects.CATCH_HURTS_MORE


class ForbiddenZone(Card):
    """Every Hunted discards 1 Place, without seeing the others' choices."""

    kind = "forbidden-zone"
    verb = "discard"
    refusal = refusals.NOT_IN_HAND

    def play(self, state: GameState, player: Player) -> None:
        for hunted in state.seats:
            if bits.count(hunted.hand) > 1:
                state.ask(hunted, self)
            elif hunted.hand != 0:
                hands.seal(state, hunted, bits.lowest(hunted.hand), self.kind)
        self._open_seals(state)

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.DISCARD, player.hand)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        hands.seal(state, player, action - verbs.DISCARD, self.kind)
        self._open_seals(state)

    def _open_seals(self, state: GameState) -> None:
        if state.to_act == 0:
            state.unveil()
            for hunted in state.seats:
                hands.discard(state, hunted, hands.unseal(hunted), self.kind)


class Interference(Card):
    kind = "interference"

    def play(self, state: GameState, player: Player) -> None:
        state.disabled |= bits.only(board.BEACH) | bits.only(board.WRECK)


class Persecution(Card):
    kind = "persecution"
    lasting: i64 = effects.POWERS_RETURN_ONE


class Mutation(Card):
    kind = "mutation"
    token: i64 = effects.ARTEMIA_TOKEN
    lasting: i64 = effects.ARTEMIA_HURTS


class Phobia(NamingCard):
    """The named Hunted shows the Creature all but 2 Places in hand."""

    kind = "phobia"
    token: i64 = effects.ARTEMIA_TOKEN

    def hit(self, state: GameState, named: Player) -> None:
        if bits.count(named.hand) > 2:
            state.ask(named, _HIDE, 2)
        else:
            _show(state, named, 0)


class Hide(Question):
    kind = "phobia-hide"
    verb = "hide"
    refusal = refusals.NOT_HIDEABLE

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.HIDE, player.hand & ~player.sealed)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        hands.seal(state, player, action - verbs.HIDE, "phobia")
        if player.picks_left > 1:
            state.ask(player, self)
        else:
            player.start_trail()
            _show(state, player, player.hand & ~hands.unseal(player))


def _show(state: GameState, player: Player, places: i64) -> None:
    audience = player.alone() | bits.only(CREATURE)
    player.note(trail.HAND, trail.HAND, places, audience)
    if state.telling:
        shown = bits.listed(places)
        event = {"type": "show", "seat": player.seat, "places": shown, "count": len(shown)}
        state.tell_secret(event, "places", audience)


class Virus(Card):
    kind = "virus"
    token: i64 = effects.WIDE_ARTEMIA_TOKEN


class Clone(Card):
    kind = "clone"
    token: i64 = effects.TARGET_TOKEN
    lasting: i64 = effects.TARGET_CATCHES


class Mirage(Card):
    kind = "mirage"
    token: i64 = effects.WIDE_TARGET_TOKEN
    lasting: i64 = effects.TARGET_DISABLES


class Scream(Card):
    """Each Hunted under the Target discards 2 Places or loses 1 Will."""

    kind = "scream"
    token: i64 = effects.TARGET_TOKEN
    strikes = True
    verb = "discard"
    refusal = refusals.NOT_IN_HAND

    def strike(self, state: GameState, player: Player) -> None:
        state.settle(player, self)

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add(verbs.LOSE_WILL)
        if bits.count(player.hand) >= 2:
            actions.add_each(verbs.DISCARD, player.hand)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        if action == verbs.LOSE_WILL:
            counters.change_will(state, player, -1, self.kind)
        else:
            hands.discard(state, player, bits.only(action - verbs.DISCARD), self.kind)
            _TO_SCREAM.start(state, player, 1)


class Toxin(Card):
    """Each Hunted under the Target discards 1 Survival card."""

    kind = "toxin"
    token: i64 = effects.TARGET_TOKEN
    lasting: i64 = effects.TARGET_DISABLES
    strikes = True
    verb = "card"
    refusal = refusals.NOT_HELD

    def strike(self, state: GameState, player: Player) -> None:
        if bits.count(player.cards) > 1:
            state.ask(player, self)
        elif player.cards != 0:
            state.unveil()
            hands.discard_survival_card(state, player, bits.lowest(player.cards), self.kind)

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.CARD, player.cards)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        hands.discard_survival_card(state, player, action - verbs.CARD, self.kind)


class Cataclysm(Card):
    """A place of the Creature's choice is ineffective."""

    kind = "cataclysm"
    moment: i64 = steps.RECKONING_WINDOW

    def play(self, state: GameState, player: Player) -> None:
        state.ask(player, self)

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.CHOOSE, board.ALL_PLACES)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        place = action - verbs.CHOOSE
        state.disabled |= bits.only(place)
        state.aim_last_play(0, place)
        if state.telling:
            state.tell({"type": "cataclysm", "place": place})


class Detour(NamingCard):
    """The named Hunted moves to an adjacent place."""

    kind = "detour"
    moment: i64 = steps.RECKONING_WINDOW

    def hit(self, state: GameState, named: Player) -> None:
        state.settle(state.creature(), _DETOUR_WHICH)


class DetourWhich(Question):
    kind = "detour-which"
    verb = "choose"
    refusal = refusals.NOT_THEIR_PLACE

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.CHOOSE, state.last_named().laid)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        named = state.last_named()
        named.detoured = action - verbs.CHOOSE
        named.detoured_to = named.detoured
        state.aim_last_play(named.seat, named.detoured)
        state.ask(player, _DETOUR_TO)


class DetourTo(Question):
    kind = "detour-to"
    verb = "move"
    refusal = refusals.NOT_ADJACENT

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.MOVE, board.adjacent(bits.only(state.last_named().detoured)))

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        named, place = state.last_named(), action - verbs.MOVE
        named.detoured_to = place
        state.aim_last_play(named.seat, place)
        if state.telling:
            state.tell({"type": "detour", "seat": named.seat, "from": named.detoured, "to": place})


class Stasis(Card):
    kind = "stasis"
    moment: i64 = steps.END_WINDOW
    lasting: i64 = effects.NO_RESCUE_STEP


class Tracking(Card):
    kind = "tracking"
    moment: i64 = steps.END_WINDOW
    lasting: i64 = effects.SECOND_HUNT_CARD_NEXT


class Flashback(Card):
    """Acts as the top card of the Hunt discards: see `acts_as`."""

    kind = "flashback"
    needs = refusals.NOTHING_TO_COPY

    def fits(self, moment: i64) -> bool:
        return True

    def can_play(self, state: GameState, player: Player) -> bool:
        pile = state.hunt_deck.pile
        if len(pile) == 0:
            return False
        copied = HUNT_CARDS[pile[-1]]
        return copied.fits(state.step) and copied.can_play(state, player)


_TO_ASCENDANCY: Final = Discard("ascendancy")
_TO_SCREAM: Final = Discard("scream")
_HIDE: Final = Hide()
_DETOUR_WHICH: Final = DetourWhich()
_DETOUR_TO: Final = DetourTo()
_FLASHBACK: Final = Flashback()

HUNT_CARDS: Final[list[Card]] = [
    Anticipation(), Ascendancy(), Cataclysm(), Clone(), Despair(), Detour(), Fierceness(),
    _FLASHBACK, ForbiddenZone(), ForceField(), Interference(), Mirage(), Mutation(),
    Persecution(), Phobia(), Scream(), Stasis(), Toxin(), Tracking(), Virus(),
]  # fmt: skip


def acts_as(state: GameState, card: i64) -> i64:
    if HUNT_CARDS[card] is _FLASHBACK:
        return state.hunt_deck.pile[-1]
    return card
