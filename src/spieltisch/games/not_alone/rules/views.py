"""A seat's view and the full position. docs/not-alone-data.md describes each key."""

from typing import Final

from spieltisch.engine import bits
from spieltisch.engine.history import Json
from spieltisch.games.not_alone.rules import board, effects, steps, trail
from spieltisch.games.not_alone.rules import samples as knowledge
from spieltisch.games.not_alone.rules.card_lists import HUNT_IDS, PLACE_IDS, SURVIVAL_IDS
from spieltisch.games.not_alone.rules.deck import HUNT_DECK, SURVIVAL_DECK, card_names
from spieltisch.games.not_alone.rules.state import CREATURE, NO_CARD, Play, Player, Table

ALL_SEEING: Final = -1


def view(table: Table, viewer: int) -> Json:
    hunt_deck, survival_deck = table.hunt_deck, table.survival_deck
    copies = board.reserve_copies(table.players)
    return {
        "round": table.round,
        "phase": steps.phase_of(table.step),
        "to_act": bits.listed(table.to_act),
        "winners": bits.listed(table.winners),
        "rescue_left": table.rescue_left,
        "assimilation_left": table.assimilation_left,
        "rescue_steps": board.rescue_steps(table.players),
        "assimilation_steps": board.assimilation_steps(table.players),
        "artemia_spaces": bits.listed(table.artemia_spaces),
        "beach_marker": table.beach_marker,
        "spent": bits.listed(table.spent),
        "reserve": {
            str(place): copies - table.owners(place) for place in bits.listed(board.BOTTOM_ROW)
        },
        "tokens": {
            "creature": bits.listed(table.creature_token),
            "target": bits.listed(table.target_token),
            "artemia": bits.listed(table.artemia_token),
        },
        "tokens_due": {
            "creature": 1,
            "target": table.target_size(),
            "artemia": table.artemia_size(),
        },
        "barred": bits.listed(table.barred),
        "ineffective": bits.listed(table.ineffective()),
        "revealed": knowledge.is_revealed(table),
        "smokescreen": table.under(effects.HIDDEN_DISCARDS),
        "visit": _visit(table),
        "hunt_allowance": table.creature().allowance,
        "hunt_played": _plays(table.last_play),
        "hunt_discard": [HUNT_IDS[card] for card in hunt_deck.pile],
        "survival_discard": [SURVIVAL_IDS[card] for card in survival_deck.pile],
        "under_deck": [HUNT_IDS[card] for card in hunt_deck.under],
        "hunt_deck_count": bits.count(hunt_deck.stock) + len(hunt_deck.under),
        "survival_deck_count": bits.count(survival_deck.stock),
        "seats": [
            _creature(table, viewer),
            *(_hunted(table, player, viewer) for player in table.seats[1:]),
        ],
    }


def _creature(table: Table, viewer: int) -> Json:
    cards = table.creature().cards
    return {
        "hunt_cards": card_names(HUNT_DECK, cards) if viewer in (CREATURE, ALL_SEEING) else None,
        "hunt_count": bits.count(cards),
        "decision": _decision(table, table.creature()),
    }


def _hunted(table: Table, player: Player, viewer: int) -> Json:
    if viewer == ALL_SEEING:
        viewer = player.seat
    own = viewer == player.seat
    revealed = knowledge.is_revealed(table)
    sees_discards = bits.has(table.sees_discards(player), viewer)
    shown = 0 if revealed else trail.shown_from_hand(player.trail)
    could_be, _ = knowledge.whereabouts(table, player, viewer)
    return {
        "will": player.will,
        "hand": bits.listed(player.hand) if own else None,
        "laid": bits.listed(player.laid) if own or revealed else None,
        "discard": bits.listed(player.discards) if sees_discards else None,
        "survival_cards": card_names(SURVIVAL_DECK, player.cards) if own else None,
        "drawn": card_names(SURVIVAL_DECK, player.drawn) if own else None,
        "sealed": bits.listed(player.sealed) if own else None,
        "shown": bits.listed(shown) if own or viewer == CREATURE else None,
        "hand_count": bits.count(player.hand),
        "laid_count": bits.count(player.laid),
        "discard_count": bits.count(player.discards),
        "survival_count": bits.count(player.cards),
        "owned": bits.listed(player.owned),
        "could_be": bits.listed(could_be),
        "at": sorted(player.location(card) for card in bits.listed(player.revealed)),
        "lays_two": PLACE_IDS.get(player.lays_two),
        "survival_played": (
            None if player.played_card == NO_CARD else SURVIVAL_IDS[player.played_card]
        ),
        "resisted": player.resisted,
        "caught": player.caught,
        "decision": _decision(table, player),
    }


def _decision(table: Table, player: Player) -> Json | None:
    if not bits.has(table.to_act, player.seat):
        return None
    question = player.question
    return {"kind": question.kind, "cause": question.cause or None, "left": player.picks_left}


def _visit(table: Table) -> Json | None:
    if table.visit == 0:
        return None
    return {
        "seat": table.visitor,
        "place": table.visited_place(),
        "card": table.visit,
        "step": steps.MEETING_NAMES[table.step],
    }


def _plays(play: Play | None) -> list[Json]:
    if play is None:
        return []
    last = {
        "card": HUNT_IDS[play.card],
        "as": HUNT_IDS[play.acts_as],
        "seat": play.seat or None,
        "place": play.place or None,
    }
    return [*_plays(play.before), last]
