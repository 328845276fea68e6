"""Phase 3: the Places are revealed, and each Hunted meets what is there."""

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
    trail,
    verbs,
)
from spieltisch.games.not_alone.rules.card_play import CardMoment
from spieltisch.games.not_alone.rules.hands import Discard
from spieltisch.games.not_alone.rules.hunt_cards import HUNT_CARDS
from spieltisch.games.not_alone.rules.state import Play, Player, Question, Table

# The stages of a visit. Under the Target, the first two are for the round's two Hunt cards.
_ARRIVE: Final = 0
_SUFFER: Final = 1
_USE: Final = 2


def reveal(table: Table) -> None:
    table.unveil()
    for player in table.seats:
        player.revealed = player.laid
        player.lays_two = 0
        if table.under(effects.HIDDEN_DISCARDS):
            player.note(trail.LAID, trail.LAID, player.laid, EVERYONE)
        else:
            player.trail = None
    if table.telling:
        table.tell({"type": "reveal", "places": [bits.listed(each.laid) for each in table.seats]})
    table.next_step()


def meet(table: Table) -> None:
    """Go on with one of the four steps: no token, Target, Artemia, Creature."""
    if table.visit == 0:
        _find_next_visit(table)
        return
    player = table.seats[table.visitor]
    stage = table.stage
    table.stage += 1
    if stage == _ARRIVE:
        _arrive(table, player)
    elif stage == _SUFFER:
        _suffer(table, player)
    elif stage == _USE:
        _offer_use(table, player)
    else:
        table.visit = 0


def assimilate(table: Table) -> None:
    caught: i64 = 0
    exhausted: i64 = 0
    for seat in range(1, table.players):
        player = table.seats[seat]
        if player.caught:
            caught = 1
        if player.will == 0:
            exhausted = 1
    anticipation: i64 = 1 if table.seats[table.anticipated].caught else 0
    counters.assimilate(table, caught, anticipation, exhausted)
    if table.step == steps.OVER:
        return
    if exhausted != 0:
        for seat in range(1, table.players):
            if table.seats[seat].will == 0:
                _recover(table, table.seats[seat])
    table.next_step()


def _recover(table: Table, player: Player) -> None:
    if table.telling:
        table.tell({"type": "exhausted", "seat": player.seat})
    counters.change_will(table, player, 2 if table.expert else board.MAX_WILL, "exhausted")
    hands.take_back(table, player, player.discards, "exhausted")
    hands.pick_up(table, player, player.laid, "exhausted")


def _places_of_step(table: Table) -> i64:
    if table.step == steps.MEET_FREE:
        return ~(table.creature_token | table.target_token | table.artemia_token)
    if table.step == steps.MEET_ARTEMIA:
        return table.artemia_token
    if table.step == steps.MEET_CREATURE:
        return table.creature_token | table.clone_token()
    # A Clone acts in the Creature's step. It is met here only for a second card's effect.
    if table.under(effects.TARGET_CATCHES) and not _any_strikes(table.last_play):
        return 0
    return table.target_token


def _any_strikes(play: Play | None) -> bool:
    return play is not None and (HUNT_CARDS[play.acts_as].strikes or _any_strikes(play.before))


def _cards_leading_to(player: Player, goals: i64) -> i64:
    cards = goals & ~bits.only(player.detoured)
    if bits.has(goals, player.detoured_to):
        cards |= bits.only(player.detoured)
    return player.laid & cards


def _find_next_visit(table: Table) -> None:
    goals = _places_of_step(table)
    while table.unvisited == 0:
        table.visitor += 1
        if goals == 0 or table.visitor == table.players:
            table.visitor = 0
            table.next_step()
            return
        table.unvisited = _cards_leading_to(table.seats[table.visitor], goals)
    if bits.without_lowest(table.unvisited) == 0:
        _begin_visit(table, bits.lowest(table.unvisited))
    else:
        table.ask(table.seats[table.visitor], _ORDER)


def _begin_visit(table: Table, card: i64) -> None:
    table.visit = card
    table.unvisited &= ~bits.only(card)
    table.stage = _USE if table.step == steps.MEET_FREE else _ARRIVE
    if table.telling:
        table.tell(
            {
                "type": "visit",
                "seat": table.visitor,
                "place": table.visited_place(),
                "card": card,
                "step": steps.MEETING_NAMES[table.step],
            }
        )


def _arrive(table: Table, player: Player) -> None:
    if table.step == steps.MEET_ARTEMIA:
        _DETECTOR.invite(table, player)
    elif table.step == steps.MEET_CREATURE:
        _DODGE.invite(table, player)
    elif table.last_play is not None:
        _strike(table, player, table.last_play.before)


def _suffer(table: Table, player: Player) -> None:
    if player.spared_step == table.step:
        return
    if table.step == steps.MEET_TARGET:
        _strike(table, player, table.last_play)
    elif table.step == steps.MEET_ARTEMIA:
        if table.under(effects.ARTEMIA_HURTS):
            counters.change_will(table, player, -1, "mutation")
        _TO_ARTEMIA.start(table, player, 1)
    else:
        _catch(table, player)


def _strike(table: Table, player: Player, play: Play | None) -> None:
    if play is not None:
        HUNT_CARDS[play.acts_as].strike(table, player)


def _catch(table: Table, player: Player) -> None:
    place = table.visited_place()
    creature: i64 = 1 if bits.has(table.creature_token, place) else 0
    clone: i64 = 1 if bits.has(table.clone_token(), place) else 0
    lair: i64 = creature + clone if place == board.LAIR else 0
    fierceness: i64 = 1 if table.under(effects.CATCH_HURTS_MORE) and not player.caught else 0
    player.caught = True
    if table.telling:
        times = creature + clone
        table.tell({"type": "caught", "seat": player.seat, "place": place, "times": times})
    counters.lose_will_to_catch(table, player, creature, clone, lair, fierceness)


def _offer_use(table: Table, player: Player) -> None:
    """Only in the step of the place's last token, and only if none of them stops the seat."""
    place = table.visited_place()
    if bits.has(table.artemia_token, place) and not _got_past(table, player, steps.MEET_ARTEMIA):
        return
    hunters = table.creature_token | table.clone_token()
    if bits.has(hunters, place) and not _got_past(table, player, steps.MEET_CREATURE):
        return
    if not bits.has(table.ineffective(), place):
        table.ask(player, _USE_PLACE)
    elif table.telling:
        table.tell({"type": "ineffective", "seat": player.seat, "place": place})


def _got_past(table: Table, player: Player, step: i64) -> bool:
    return player.spared_step == step and table.step >= step


class Order(Question):
    kind = "order"
    verb = "choose"
    refusal = refusals.NOT_LAID

    def offer(self, table: Table, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.CHOOSE, table.unvisited)

    def answer(self, table: Table, player: Player, action: i64) -> None:
        _begin_visit(table, action - verbs.CHOOSE)


class Use(CardMoment):
    """The place's power, 1 discard back, Drone or Gate, or nothing."""

    def offer(self, table: Table, player: Player, actions: ActionSet) -> None:
        super().offer(table, player, actions)
        actions.add_each(verbs.POWER, places.working(table, player, _powers_here(table)))
        actions.add_each(verbs.TAKE, player.discards)

    def answer(self, table: Table, player: Player, action: i64) -> None:
        if action > verbs.POWER:
            power = action - verbs.POWER
            places.use_power(table, player, power, "", power != table.visited_place())
        elif action > verbs.TAKE:
            hands.take_back(table, player, bits.only(action - verbs.TAKE), "instead")
        else:
            super().answer(table, player, action)

    def why_not(self, table: Table, player: Player, action: i64) -> str:
        verb = verbs.verb_of(action)
        if verb == "power":
            return places.why_no_power(action - verbs.POWER, _powers_here(table))
        if verb == "take":
            return refusals.NOT_DISCARDED
        return super().why_not(table, player, action)


def _powers_here(table: Table) -> i64:
    return places.powers_at(table, bits.only(table.visited_place()))


_ORDER: Final = Order()
_DETECTOR: Final = CardMoment("detector", steps.MEET_ARTEMIA)
_DODGE: Final = CardMoment("dodge", steps.MEET_CREATURE)
_USE_PLACE: Final = Use("use", steps.USE)
_TO_ARTEMIA: Final = Discard("artemia")
