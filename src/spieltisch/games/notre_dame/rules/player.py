"""All that belongs to one seat."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.verbs import NO_CARD
from . import box, packed
from .packed import BLANK, NONE

# The accounts that gains of prestige are booked to.
BY_RESIDENCE: Final = 0
BY_DONATIONS: Final = 1
BY_CATHEDRAL: Final = 2
BY_MESSAGES: Final = 3
BY_PERSONS: Final = 4
BY_PARK: Final = 5
ACCOUNTS: Final[list[str]] = ["residence", "donations", "cathedral", "messages", "persons", "park"]
_ACCOUNT_BITS: Final = 10


class Player:
    def __init__(self) -> None:
        self.seat: i64 = 0
        self.cubes: i64 = 0
        self.supply_cubes: i64 = 0
        self.coins: i64 = 0
        self.prestige: i64 = 0
        self.rats: i64 = 0
        self.placed: i64 = 0  # A row: the cubes in each sector and in the cathedral.
        self.friend: i64 = NONE
        self.carriage: i64 = 0
        self.messages: i64 = 0  # The set of markets that they were taken from.
        self.hired: i64 = NO_CARD
        self.accounts: i64 = 0
        self.lost_to_plague: i64 = 0
        # The only secret. A row with this colour's cards, three for each round of the period: one
        # for this seat, one for the next and one for the seat after. Keeping a card swaps it into
        # its slot; until then the order means nothing.
        self.deal: i64 = BLANK
        self.held: i64 = 0  # The set of slots in the hand: 0 is the card kept first.
        self.plays: i64 = BLANK  # A row: the slots played, two for each round of the period.

    def copy(self) -> Player:
        twin = Player()
        self.copy_to(twin)
        return twin

    def copy_to(self, twin: Player) -> None:
        self.copy_public_to(twin)
        twin.deal = self.deal

    def copy_public_to(self, twin: Player) -> None:
        twin.seat = self.seat
        twin.cubes = self.cubes
        twin.supply_cubes = self.supply_cubes
        twin.coins = self.coins
        twin.prestige = self.prestige
        twin.rats = self.rats
        twin.placed = self.placed
        twin.friend = self.friend
        twin.carriage = self.carriage
        twin.messages = self.messages
        twin.hired = self.hired
        twin.accounts = self.accounts
        twin.lost_to_plague = self.lost_to_plague
        twin.held = self.held
        twin.plays = self.plays

    def cubes_in(self, place: i64) -> i64:
        return packed.get(self.placed, place)

    def pieces_in(self, place: i64) -> i64:
        cubes = self.cubes_in(place)
        return cubes + 1 if self.friend == place else cubes

    def sectors_with(self, pieces: i64) -> i64:
        """The set of sectors that hold this many pieces or more."""
        sectors: i64 = 0
        for sector in range(i64(box.SECTOR_COUNT)):
            if self.pieces_in(sector) >= pieces:
                sectors |= bits.only(sector)
        return sectors

    def places_with_a_cube(self) -> i64:
        """A set of sectors, and perhaps the cathedral."""
        places: i64 = 0
        for place in range(i64(box.CATHEDRAL + 1)):
            if self.cubes_in(place) > 0:
                places |= bits.only(place)
        return places

    def most_pieces(self, sectors: i64) -> i64:
        """The pieces in the fullest of these sectors."""
        most: i64 = 0
        for sector in range(i64(box.SECTOR_COUNT)):
            if bits.has(sectors, sector) and self.pieces_in(sector) > most:
                most = self.pieces_in(sector)
        return most

    def park_bonus(self) -> i64:
        return box.park_bonus(self.pieces_in(box.PARK))

    def wealth(self) -> i64:
        return self.coins + self.cubes

    def book(self, account: i64, prestige: i64) -> None:
        self.accounts += prestige << (_ACCOUNT_BITS * account)

    def booked(self, account: i64) -> i64:
        return (self.accounts >> (_ACCOUNT_BITS * account)) & bits.first(_ACCOUNT_BITS)
