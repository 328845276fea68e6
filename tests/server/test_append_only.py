import random

import pytest

from spieltisch.server.tables.append_only import Chronicle


def test_every_version_stays_as_it_was_however_the_others_grow():
    dice, versions = random.Random(1), [(Chronicle(), [])]
    for number in range(300):
        chronicle, expected = dice.choice(versions[-3:])
        news = [number] * dice.randrange(3)
        versions.append((chronicle.plus(news), expected + news))
    for chronicle, expected in versions:
        assert list(chronicle) == expected
        assert list(reversed(chronicle)) == chronicle[::-1] == expected[::-1]
        assert chronicle[2:9999] == expected[2:]
        with pytest.raises(IndexError):
            chronicle[len(expected)]


def test_the_last_entry_is_its_own():
    first = Chronicle([1])
    first.plus([2])
    assert first[-1] == 1
