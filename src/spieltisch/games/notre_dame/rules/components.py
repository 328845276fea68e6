"""The printed values that an owner of the box can enter: the persons' rats and the streets."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from spieltisch.engine.errors import N_, BadInput, brief, system_cause
from spieltisch.engine.history import Json
from spieltisch.engine.limits import check_json
from spieltisch.engine.verbs import cards_in
from .board import GameBoard
from .box import BOROUGH_SIZE, MARKETS, SPOTS, boroughs_for
from .persons import PERSON_IDS, PERSONS

MAX_FILE_BYTES = 100_000
MAX_RATS_ON_A_CARD = 3

_BOARDS = ("3", "4", "5")
_EVERY_BOROUGH = "every-borough"
_GERMAN = {"rats": "Ratten", "streets": "Straßen"} | {each.id: each.german for each in PERSONS}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
# TOML wants quotes around a key with an umlaut or a space, which nobody would think of.
_BARE_KEY = re.compile(
    r"(^[ \t]*+\[?|[{,.])[ \t]*+([^\W\d][\w-]*+(?: [\w-]++)*+)(?=[ \t]*[=.\]])", re.MULTILINE
)
_MARKET = re.compile(r"(next|[0-9])?([a-z]+)")
_UNKNOWN_KEY = N_("Unknown key %(name)s. Choose from: %(all)s.")
_UNKNOWN_PERSON = N_("Unknown person %(name)s. Choose from: %(all)s.")
_UNKNOWN_LIST = N_("Unknown street list %(name)s. Choose from: %(all)s.")
_UNKNOWN_MARKET = N_("Unknown market %(name)s. Choose from: %(all)s.")

Street = tuple[int, int]


@cache
def stand_ins() -> Json:
    example = files(__package__).joinpath("components.toml").read_text("utf-8")
    return _checked(tomllib.loads(example)) | {"rats": {each.id: each.rats for each in PERSONS}}


def read(path: Path) -> Json:
    """The complete values, from a box owner's file. An error names the file and the cause."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        return complete(_parsed(data))
    except OSError as error:
        sentence = N_("Cannot read %(file)s: %(cause)s.")
        raise BadInput(sentence, file=path, cause=system_cause(error)) from None
    except ValueError as error:
        raise BadInput("%(file)s: %(cause)s", file=path, cause=error) from None


def complete(given: object) -> Json:
    """The values in their normal form, with a stand-in for each that is missing."""
    values = _checked(given)
    return {part: stand_ins()[part] | values[part] for part in ("rats", "streets")}


def for_revision(values: Json, revision: int) -> Json:
    """Complete values without the persons that came later."""
    rats = {each.id: values["rats"][each.id] for each in PERSONS if each.since <= revision}
    return values | {"rats": rats}


def board_for(players: int, values: Json | None, revision: int) -> GameBoard:
    """Takes complete values, or `None` for the stand-ins."""
    return _board(boroughs_for(players), json.dumps(values) if values else "", revision)


@lru_cache(maxsize=32)
def _board(boroughs: int, values_as_json: str, revision: int) -> GameBoard:
    values = for_revision(json.loads(values_as_json) if values_as_json else stand_ins(), revision)
    board = GameBoard()
    board.persons = cards_in(revision, PERSONS)
    board.put_rats(list(values["rats"].values()))
    board.streets = values["streets"][str(boroughs)]
    board.stand_in_rats = values["rats"].items() <= stand_ins()["rats"].items()
    board.stand_in_streets = board.streets == stand_ins()["streets"][str(boroughs)]
    neighbours = [0] * (boroughs * BOROUGH_SIZE)
    for street in board.streets:
        one, other = map(MARKETS.index, street)
        neighbours[one] |= 1 << other
        neighbours[other] |= 1 << one
    board.lay_out(neighbours)
    return board


def _parsed(data: bytes) -> Json:
    if len(data) > MAX_FILE_BYTES:
        raise BadInput(
            N_("A components file may have at most %(most)s bytes."), most=MAX_FILE_BYTES
        )
    try:
        text = unicodedata.normalize("NFKC", data.decode(json.detect_encoding(data)))
        parsed = tomllib.loads(_BARE_KEY.sub(r'\1"\2"', "\n".join(text.splitlines())))
    except UnicodeDecodeError:
        raise BadInput(N_("This is not UTF-8 text. Save it with the encoding UTF-8.")) from None
    except tomllib.TOMLDecodeError as error:
        raise BadInput(N_("This is not valid TOML: %(cause)s."), cause=error) from None
    except RecursionError:
        raise BadInput(N_("This is nested too deeply.")) from None
    if not parsed:
        raise BadInput(N_("It has neither [rats] nor [streets]."))
    check_json(parsed, "A components file")
    return parsed


def _checked(given: object) -> Json:
    parts = _table(given, "components", _UNKNOWN_KEY, ["rats", "streets"])
    rats = _table(parts.get("rats", {}), "rats", _UNKNOWN_PERSON, PERSON_IDS)
    for person, count in rats.items():
        if type(count) is not int or not 0 <= count <= MAX_RATS_ON_A_CARD:
            raise BadInput(
                N_(
                    "The rats of %(person)s (%(german)s) must be a whole number "
                    "from 0 to %(most)s, not %(given)s."
                ),
                person=person,
                german=_GERMAN[person],
                most=MAX_RATS_ON_A_CARD,
                given=brief(count),
            )
    lists = _table(parts.get("streets", {}), "streets", _UNKNOWN_LIST, [*_BOARDS, _EVERY_BOROUGH])
    maps = {}
    for size in _BOARDS:
        # Checked even where it is replaced, so that no mistake goes unnoticed.
        for name in (_EVERY_BOROUGH, size):
            if name in lists:
                maps[size] = _street_map(lists[name], name, int(size))
    return {"rats": rats, "streets": maps}


def _table(given: object, what: str, unknown: str, ids: list[str]) -> Json:
    """A table's entries by id, however their names were spelled."""
    if not isinstance(given, Mapping):
        sentence = N_("The %(part)s must be a table of names and values, not %(given)s.")
        raise BadInput(sentence, part=what, given=brief(given))
    spellings = {_plain(name): each for each in ids for name in (each, _GERMAN.get(each, each))}
    entries: Json = {}
    for name, value in given.items():
        each = spellings.get(_plain(str(name)))
        if each is None:
            raise BadInput(unknown, name=brief(name), all=", ".join(ids))
        if each in entries:
            sentence = N_("%(id)s is given twice, the second time as %(name)s.")
            raise BadInput(sentence, id=each, name=brief(name))
        entries[each] = value
    return entries


@lru_cache(maxsize=1_000)  # Each stored table's streets are read again when it is loaded.
def _plain(name: str) -> str:
    folded = unicodedata.normalize("NFC", name).casefold().translate(_UMLAUTS)
    return re.sub(r"[\s_-]", "", folded)


def _street_map(given: object, name: str, boroughs: int) -> list[list[str]]:
    try:
        if not isinstance(given, list):
            raise BadInput(N_("This must be a list of streets, not %(given)s."), given=brief(given))
        streets = {street for entry in given for street in _streets(entry, boroughs)}
        _check_connected(streets, boroughs)
    except ValueError as error:
        sentence = N_("In the street list %(name)s: %(cause)s")
        raise BadInput(sentence, name=name, cause=error) from None
    return [[MARKETS[one], MARKETS[other]] for one, other in sorted(streets)]


def _streets(entry: Any, boroughs: int) -> Iterator[Street]:
    """One street between numbered markets, or one for each borough."""
    if not isinstance(entry, list) or len(entry) != 2:
        shown = ", ".join(map(brief, entry[:4])) if isinstance(entry, list) else brief(entry)
        sentence = N_("A street is a list of two markets, not: %(given)s.")
        raise BadInput(sentence, given=shown or BadInput(N_("an empty list")))
    for borough in range(boroughs):
        one, other = sorted(_market(name, borough, boroughs) for name in entry)
        if one == other:
            raise BadInput(N_("A street leads from %(market)s to itself."), market=MARKETS[one])
        yield one, other


def _market(name: object, borough: int, boroughs: int) -> int:
    spots = [_plain(spot) for spot in SPOTS]
    match = (
        _MARKET.fullmatch(_plain(name).replace("center", "centre")) if type(name) is str else None
    )
    if match is None or match[2] not in spots:
        raise BadInput(_UNKNOWN_MARKET, name=brief(name), all=", ".join(SPOTS))
    if match[1] == "next":
        borough = (borough + 1) % boroughs
    elif match[1]:
        borough = int(match[1])
    if borough >= boroughs:
        sentence = N_("A board of %(count)s boroughs, numbered from 0, has no market %(name)s.")
        raise BadInput(sentence, count=boroughs, name=brief(name))
    return borough * BOROUGH_SIZE + spots.index(match[2])


def _check_connected(streets: set[Street], boroughs: int) -> None:
    """Names a market outside the largest network, since that is where a street is missing."""
    networks = [{market} for market in range(boroughs * BOROUGH_SIZE)]
    for street in streets:
        joined = [network for network in networks if network.intersection(street)]
        networks = [network for network in networks if network not in joined]
        networks.append(set().union(*joined))
    if len(networks) > 1:
        largest, *others = sorted(networks, key=lambda network: (-len(network), min(network)))
        cut_off = MARKETS[min(map(min, others))]
        sentence = N_("The market %(market)s cannot be reached from %(start)s.")
        raise BadInput(sentence, market=cut_off, start=MARKETS[min(largest)])
