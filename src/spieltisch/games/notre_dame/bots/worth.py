"""Rules of thumb for what things are worth to a seat, in points of prestige."""

from spieltisch.engine.game import Seen, state_of
from ..rules import box
from ..rules.box import MARKETS, MAX_RATS, ROUNDS, SECTORS, named
from ..rules.carriage import message_prestige
from ..rules.event_types import Gain
from ..rules.persons import BROWN, PERSON_BY_ID
from ..rules.sectors import donation_prestige
from ..rules.state import GameState
from ..rules.trial import outcome
from ..rules.view_types import view_of

OUTBREAK = 4.0
"""Two prestige, and a cube out of the best sector."""
REWARDS = ("coin", "cube", "rat")
# What a piece adds to its sector's later visits, for each round that is left.
_GROWTH = {"school": 0.15, "bank": 0.2, "residence": 0.25, "coach-house": 0.15, "inn": 0.03}


class Worth:
    def __init__(self, seen: Seen) -> None:
        self._seen = seen
        self._board = state_of(seen.sample(0), GameState).board
        self.view = view = view_of(seen)
        self.me = view["seats"][seen.seat]
        self.pieces = self.me["pieces"]
        self.rounds_left = ROUNDS - view["round"]
        # A round shows three persons. A brown one comes in every period, so it counts threefold.
        rats = view["person_rats"]
        shown = [*rats, *(2 * [person for person in rats if PERSON_BY_ID[person].deck == BROWN])]
        self.usual_rats = 3 * sum(rats[person] for person in shown) / len(shown)

    def prestige(self, gain: int) -> float:
        return gain + self.me["park_bonus"] if gain > 0 else 0.0

    def coins(self, number: int) -> float:
        """The first coins hire persons. A hoard, or one left at the end, does little."""
        needed = min(4, 1 + 2 * self.rounds_left)
        return sum(1.8 if self.me["coins"] + more < needed else 0.7 for more in range(number))

    def cubes(self, number: int) -> float:
        """A round uses up to two."""
        needed = min(4, 2 * self.rounds_left)
        gained = range(min(number, self.me["supply_cubes"]))
        return sum(1.8 if self.me["cubes"] + more < needed else 0.5 for more in gained)

    def rat(self) -> float:
        """Of one rat less."""
        if self.me["rats"] == 0:
            return 0.0
        after_this_round = self.me["rats"] + self.me["rats_change"]
        if after_this_round == MAX_RATS + 1:
            return OUTBREAK
        trend = self.usual_rats - self.pieces["hospital"]
        return 0.9 if after_this_round + trend * self.rounds_left > MAX_RATS else 0.1

    def reward(self, kind: str) -> float:
        return {"coin": self.coins(1), "cube": self.cubes(1), "rat": self.rat()}.get(kind, 0.0)

    def best_reward(self) -> float:
        return max(map(self.reward, REWARDS))

    def piece(self, place: str, pieces: int) -> float:
        """Of the last of so many pieces in a place, over the rest of the game."""
        if place == "cathedral":
            return self._payout_per_cube(0)
        if place == "park":
            return self.rounds_left * (0.9 if pieces % 2 == 0 else 0.55)
        if place == "hospital":
            return (self.rounds_left + 1) * (0.55 if pieces <= self.usual_rats else 0.1)
        return self.rounds_left * _GROWTH[place]

    def entering(self, sector: str) -> float:
        """Of one more piece in a sector, with its action."""
        pieces = self.pieces[sector] + 1
        return self._action(sector, pieces) + self.piece(sector, pieces)

    def leaving(self, place: str | None) -> float:
        """What a piece is missed by. The friend is missed nowhere until it is on the board."""
        return 0.0 if place is None else self.piece(place, self.pieces.get(place, 0))

    def best_move(self, origin: str | None) -> float:
        """Of moving a piece from here to the best other sector, with its action."""
        best = max(self.entering(sector) for sector in SECTORS if sector != origin)
        return best - self.leaving(origin)

    def card(self, card: str) -> float:
        if card == "friend":
            return self.best_move(self.me["friend"])
        if card == "cathedral":
            gain = max(self.donation(coins) for coins in range(min(self.me["coins"], 3) + 1))
        else:
            gain = self.entering(card)
        return max(gain - self._cube_for(card), 0.0)

    def donation(self, coins: int) -> float:
        if coins == 0:
            return 0.0
        keeps_a_fee = coins < self.me["coins"]
        price = coins * (1.0 if self.rounds_left else 0.1) + (0.0 if keeps_a_fee else 2.5)
        return self.prestige(donation_prestige(coins)) + self._payout_per_cube(1) - price

    def message(self, market: str) -> float:
        kind = self.view["messages"].get(market)
        if kind is None or int(market[0]) not in self.me["open_colours"]:
            return 0.0
        return self.prestige(message_prestige(box.MESSAGES.index(kind))) + self.reward(kind)

    def stop(self, market: str) -> float:
        """Of its message, and a little for those next door."""
        next_door = set(self._within(market, 1)) - {market}
        return self.message(market) + 0.2 * max(map(self.message, next_door))

    def person(self, person: str) -> float:
        """Before the fee."""
        tried = outcome(self._seen, [f"hire:{person}"])
        match tried.follows and tried.follows["kind"]:
            case "jester-from":
                return max(map(self.best_move, self.occupied()), default=0.0)
            case "minstrel-from":
                return max(map(self.minstrel, self.occupied()), default=0.0)
            case "bishop":
                empty = [sector for sector in SECTORS if not self.pieces[sector]]
                return max(map(self.entering, empty), default=0) if self.me["supply_cubes"] else 0
        worth = self.best_reward() if tried.follows else 0.0
        worth += self._doctor() if PERSON_BY_ID[person].wards_off_rats else 0.0
        return worth + sum(self._gain(event) for event in tried.gains if event["source"] == person)

    def minstrel(self, origin: str) -> float:
        """Of moving pieces from here to where they last best."""
        moved = min(self.pieces[origin], 3)
        best = max(self.settling(sector) for sector in SECTORS if sector != origin)
        return 0.5 * moved * (best - self.leaving(origin))

    def settling(self, sector: str) -> float:
        """Of one more piece in a sector, without its action."""
        return self.piece(sector, self.pieces[sector] + 1)

    def occupied(self) -> list[str]:
        return [sector for sector in SECTORS if self.pieces[sector]]

    def _action(self, sector: str, pieces: int) -> float:
        match sector:
            case "school":
                return self.cubes(pieces)
            case "bank":
                return self.coins(pieces)
            case "residence":
                return self.prestige(pieces)
            case "coach-house":
                return max(map(self.message, self._within(self.me["carriage"], pieces)))
            case "inn":
                return self.best_reward() * (2 if pieces >= 4 else 1)
        return self.rat()

    def _cube_for(self, target: str) -> float:
        if self.me["cubes"]:
            return 0.5 * self.cubes(1)
        spare = [place for place, cubes in self.me["sectors"].items() if cubes and place != target]
        return min(map(self.leaving, spare), default=float("inf"))

    def _doctor(self) -> float:
        spared: int = self.view["plague_rats"]
        excess: int = self.me["rats"] + self.me["rats_change"] - MAX_RATS
        if excess > 0:
            return OUTBREAK + 0.5 * (spared - excess) * min(self.rounds_left, 1)
        return 0.6 * spared * min(self.rounds_left, 1)

    def _gain(self, event: Gain) -> float:
        amount = event["amount"]
        worths = {"coins": self.coins(amount), "cubes": self.cubes(amount), "prestige": amount}
        return worths.get(event["type"], -amount * self.rat())

    def _payout_per_cube(self, added: int) -> float:
        """Others will add about half a cube for each round until the payout."""
        cubes: int = sum(seat["cathedral"] for seat in self.view["seats"])
        expected = cubes + added + 0.5 * (self.rounds_left % 3 + 1)
        return float(self.view["payout"] / expected)

    def _within(self, market: str, streets: int) -> list[str]:
        return named(MARKETS, self._board.within(MARKETS.index(market), streets))
