"""Damaged records and impossible positions get a clear error, never a crash."""

import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spieltisch
from spieltisch import BadPosition, BadRecord
from spieltisch.engine import limits, records
from tests.contract.helpers import dealt, finished, in_every_game, midgame

junk = st.sampled_from(
    [None, True, -1, 0, 1, 3, 99, 2**70, 1.5, "", "pass", "chance", "bank", [], [1], [[]], {}]
)


def spoil(data, pick):
    """Replace or remove one value somewhere in the data."""
    while True:
        key = pick(st.sampled_from(list(data) if isinstance(data, dict) else range(len(data))))
        if data[key] and isinstance(data[key], dict | list) and pick(st.integers(0, 5)):
            data = data[key]
        elif pick(st.integers(0, 5)):
            data[key] = pick(junk)
            return
        else:
            del data[key]
            return


@in_every_game
@settings(max_examples=300)
@given(data=st.data())
def test_a_spoilt_position_is_refused_or_playable(name, data):
    position = dealt(name, 3, 1).position()
    spoil(position, data.draw)
    with contextlib.suppress(BadPosition):
        assert finished(spieltisch.from_position(position), 1).winners


@in_every_game
@settings(max_examples=200)
@given(data=st.data())
def test_a_spoilt_record_is_refused_or_playable(name, data):
    record = finished(dealt(name, 2, 1), 1).record()
    spoil(record, data.draw)
    with contextlib.suppress(BadRecord):
        assert finished(spieltisch.replay(record), 1).winners


@in_every_game
def test_damage_names_the_move(name):
    record = finished(dealt(name, 3, 1), 1).record()
    for index in (0, 30, len(record["moves"]) - 1):
        moves = list(record["moves"])
        moves[index] = [moves[index][0], "nonsense"]
        with pytest.raises(BadRecord, match=f"^Move {index + 1}: .*'nonsense'"):
            spieltisch.replay(record | {"moves": moves})


@in_every_game
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "A newer Spieltisch"),
        ({"rules": 99}, "A newer Spieltisch"),
        ({"game": "chess"}, "Unknown game 'chess'"),
        ({"players": 9}, "players, not 9"),
        ({"moves": []}, "Move 1 is missing"),
        ({"moves": [[0, "pass"]] * (limits.MAX_MOVES + 1)}, "at most 20000 moves"),
        ({"options": {"components": "box.toml"}}, "components"),
    ],
)
def test_a_wrong_header_is_named(name, change, message):
    with pytest.raises(BadRecord, match=message):
        spieltisch.replay(dealt(name, 3, 1).record() | change)


@in_every_game
def test_no_move_follows_the_end(name):
    record = finished(dealt(name, 3, 1), 1).record()
    record["moves"].append([0, "pass"])
    with pytest.raises(BadRecord, match="The game is over"):
        spieltisch.replay(record)


@in_every_game
def test_a_huge_or_endless_position_is_refused(name):
    position = dealt(name, 3, 1).position()
    with pytest.raises(BadPosition, match="at most 5000 values"):
        spieltisch.from_position(position | {"seats": [{}] * 10**6})
    loop = []
    loop.append(loop)
    with pytest.raises(BadPosition, match="nested at most 8 deep"):
        spieltisch.from_position(position | {"round": loop})


@in_every_game
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_file_has_one_move_a_line_and_reads_back(name, encoding):
    record = midgame(name, 3, 1).record()
    text = records.dumps(record)
    assert [json.loads(line.rstrip(",")) for line in text.splitlines()[1:-1]] == record["moves"]
    assert records.loads(text.replace("\n", "\r\n").encode(encoding)) == record


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not valid JSON"),
        (b"\xff\xfe\xff", "not valid JSON"),
        (b"[" * 500_000, "nested too deeply"),
        (b" " * (limits.MAX_RECORD_BYTES + 1), "at most 2000000 bytes"),
    ],
    ids=["empty", "binary", "deep", "large"],
)
def test_a_file_that_is_no_record_is_refused(data, message):
    with pytest.raises(BadRecord, match=message):
        records.loads(data)
