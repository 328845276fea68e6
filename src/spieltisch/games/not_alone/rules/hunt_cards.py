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
from spieltisch.games.not_alone.rules.state import CREATURE, Player, Question, Table


class NamingCard(Card):
    verb = "name"
    refusal = refusals.NOT_HUNTED

    def nameable(self, table: Table) -> i64:
        return table.hunted_seats()

    def hit(self, table: Table, named: Player) -> None:
        raise NotImplementedError

    def play(self, table: Table, player: Player) -> None:
        table.settle(player, self)

    def offer(self, table: Table, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.NAME, self.nameable(table))

    def answer(self, table: Table, player: Player, action: i64) -> None:
        seat = action - verbs.NAME
        table.aim_last_play(seat, 0)
        if table.telling:
            table.tell({"type": "name", "seat": seat, "card": self.kind})
        self.hit(table, table.seats[seat])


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

    def play(self, table: Table, player: Player) -> None:
        table.ask(player, tokens.TARGET, 2)


class Anticipation(NamingCard):
    """If the named Hunted is caught, Assimilation gains 1 more."""

    kind = "anticipation"

    def hit(self, table: Table, named: Player) -> None:
        table.anticipated = named.seat


class Ascendancy(NamingCard):
    """The named Hunted discards down to 2 Places."""

    kind = "ascendancy"
    needs = refusals.NO_LARGE_HAND
    refusal = refusals.HAND_TOO_SMALL

    def can_play(self, table: Table, player: Player) -> bool:
        return self.nameable(table) != 0

    def nameable(self, table: Table) -> i64:
        seats: i64 = 0
        for player in table.seats:
            if bits.count(player.hand) > 2:
                seats |= player.alone()
        return seats

    def hit(self, table: Table, named: Player) -> None:
        _TO_ASCENDANCY.start(table, named, bits.count(named.hand) - 2)


class Fierceness(Card):
    kind = "fierceness"
    lasting: i64 = effects.CATCH_HURTS_MORE


class ForbiddenZone(Card):
    """Every Hunted discards 1 Place, without seeing the others' choices."""

    kind = "forbidden-zone"
    verb = "discard"
    refusal = refusals.NOT_IN_HAND

    def play(self, table: Table, player: Player) -> None:
        for hunted in table.seats:
            if bits.count(hunted.hand) > 1:
                table.ask(hunted, self)
            elif hunted.hand != 0:
                hands.seal(table, hunted, bits.lowest(hunted.hand), self.kind)
        self._open_seals(table)

    def offer(self, table: Table, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.DISCARD, player.hand)

    def answer(self, table: Table, player: Player, action: i64) -> None:
        hands.seal(table, player, action - verbs.DISCARD, self.kind)
        self._open_seals(table)

    def _open_seals(self, table: Table) -> None:
        if table.to_act == 0:
            table.unveil()
            for hunted in table.seats:
                hands.discard(table, hunted, hands.unseal(hunted), self.kind)


class Interference(Card):
    kind = "interference"

    def play(self, table: Table, player: Player) -> None:
        table.disabled |= bits.only(board.BEACH) | bits.only(board.WRECK)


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

    def hit(self, table: Table, named: Player) -> None:
        if bits.count(named.hand) > 2:
            table.ask(named, _HIDE, 2)
        else:
            _show(table, named, 0)


class Hide(Question):
    kind = "phobia-hide"
    verb = "hide"
    refusal = refusals.NOT_HIDEABLE

    def offer(self, table: Table, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.HIDE, player.hand & ~player.sealed)

    def answer(self, table: Table, player: Player, action: i64) -> None:
        hands.seal(table, player, action - verbs.HIDE, "phobia")
        if player.picks_left > 1:
            table.ask(player, self)
        else:
            player.start_trail()
            _show(table, player, player.hand & ~hands.unseal(player))


def _show(table: Table, player: Player, places: i64) -> None:
    audience = player.alone() | bits.only(CREATURE)
    player.note(trail.HAND, trail.HAND, places, audience)
    if table.telling:
        shown = bits.listed(places)
        event = {"type": "show", "seat": player.seat, "places": shown, "count": len(shown)}
        table.confide(event, "places", audience)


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

    def strike(self, table: Table, player: Player) -> None:
        table.settle(player, self)

    def offer(self, table: Table, player: Player, actions: ActionSet) -> None:
        actions.add(verbs.LOSE_WILL)
        if bits.count(player.hand) >= 2:
            actions.add_each(verbs.DISCARD, player.hand)

    def answer(self, table: Table, player: Player, action: i64) -> None:
        if action == verbs.LOSE_WILL:
            counters.change_will(table, player, -1, self.kind)
        else:
            hands.discard(table, player, bits.only(action - verbs.DISCARD), self.kind)
            _TO_SCREAM.start(table, player, 1)


class Toxin(Card):
    """Each Hunted under the Target discards 1 Survival card."""

    kind = "toxin"
    token: i64 = effects.TARGET_TOKEN
    lasting: i64 = effects.TARGET_DISABLES
    strikes = True
    verb = "card"
    refusal = refusals.NOT_HELD

    def strike(self, table: Table, player: Player) -> None:
        if bits.count(player.cards) > 1:
            table.ask(player, self)
        elif player.cards != 0:
            table.unveil()
            hands.discard_survival_card(table, player, bits.lowest(player.cards), self.kind)

    def offer(self, table: Table, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.CARD, player.cards)

    def answer(self, table: Table, player: Player, action: i64) -> None:
        hands.discard_survival_card(table, player, action - verbs.CARD, self.kind)


class Cataclysm(Card):
    """A place of the Creature's choice is ineffective."""

    kind = "cataclysm"
    moment: i64 = steps.RECKONING_WINDOW

    def play(self, table: Table, player: Player) -> None:
        table.ask(player, self)

    def offer(self, table: Table, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.CHOOSE, board.ALL_PLACES)

    def answer(self, table: Table, player: Player, action: i64) -> None:
        place = action - verbs.CHOOSE
        table.disabled |= bits.only(place)
        table.aim_last_play(0, place)
        if table.telling:
            table.tell({"type": "cataclysm", "place": place})


class Detour(NamingCard):
    """The named Hunted moves to an adjacent place."""

    kind = "detour"
    moment: i64 = steps.RECKONING_WINDOW

    def hit(self, table: Table, named: Player) -> None:
        table.settle(table.creature(), _DETOUR_WHICH)


class DetourWhich(Question):
    kind = "detour-which"
    verb = "choose"
    refusal = refusals.NOT_THEIR_PLACE

    def offer(self, table: Table, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.CHOOSE, table.last_named().laid)

    def answer(self, table: Table, player: Player, action: i64) -> None:
        named = table.last_named()
        named.detoured = action - verbs.CHOOSE
        named.detoured_to = named.detoured
        table.aim_last_play(named.seat, named.detoured)
        table.ask(player, _DETOUR_TO)


class DetourTo(Question):
    kind = "detour-to"
    verb = "move"
    refusal = refusals.NOT_ADJACENT

    def offer(self, table: Table, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.MOVE, board.adjacent(bits.only(table.last_named().detoured)))

    def answer(self, table: Table, player: Player, action: i64) -> None:
        named, place = table.last_named(), action - verbs.MOVE
        named.detoured_to = place
        table.aim_last_play(named.seat, place)
        if table.telling:
            table.tell({"type": "detour", "seat": named.seat, "from": named.detoured, "to": place})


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

    def can_play(self, table: Table, player: Player) -> bool:
        pile = table.hunt_deck.pile
        if len(pile) == 0:
            return False
        copied = HUNT_CARDS[pile[-1]]
        return copied.fits(table.step) and copied.can_play(table, player)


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


def acts_as(table: Table, card: i64) -> i64:
    if HUNT_CARDS[card] is _FLASHBACK:
        return table.hunt_deck.pile[-1]
    return card
