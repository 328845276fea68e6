"""Sets of small numbers (cards, places, seats) held as the bits of one integer.

Members run from 0 to 61, so that compiled 64-bit and interpreted integers agree.
"""

from typing import Final

from mypy_extensions import i64

CAPACITY: Final = 62


def only(member: i64) -> i64:
    return 1 << member


def first(size: i64) -> i64:
    """The set of 0 to size - 1."""
    return (1 << size) - 1


def has(members: i64, member: i64) -> bool:
    return (members >> member) & 1 != 0


def count(members: i64) -> i64:
    # Adds up neighbouring bits in parallel. Compiled, int.bit_count is a slow Python call.
    members -= (members >> 1) & 0x1555555555555555
    members = (members & 0x3333333333333333) + ((members >> 2) & 0x3333333333333333)
    members = (members + (members >> 4)) & 0x0F0F0F0F0F0F0F0F
    members += members >> 8
    members += members >> 16
    return (members + (members >> 32)) & 0x7F


def lowest(members: i64) -> i64:
    """The smallest member of a set that is not empty."""
    # The mask shows the C compiler that no big integer is needed.
    return int(members & -members & 0x3FFFFFFFFFFFFFFF).bit_length() - 1


def without_lowest(members: i64) -> i64:
    return members & (members - 1)


def nth(members: i64, index: i64) -> i64:
    """The member at this index, counting from 0 in ascending order."""
    while index > 0:
        members = without_lowest(members)
        index -= 1
    return lowest(members)


def subsets(members: i64, size: i64) -> list[int]:
    """All of this size, in the order of `itertools.combinations`."""
    found: list[int] = []
    _add_subsets(found, 0, members, size)
    return found


def _add_subsets(found: list[int], taken: i64, members: i64, size: i64) -> None:
    if size == 0:
        found.append(taken)
        return
    while members != 0:
        first = members & -members
        members ^= first
        _add_subsets(found, taken | first, members, size - 1)


def listed(members: i64) -> list[int]:
    found: list[int] = []
    while members != 0:
        found.append(lowest(members))
        members = without_lowest(members)
    return found
