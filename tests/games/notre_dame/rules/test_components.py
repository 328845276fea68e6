"""The box owner's file."""

import re
import unicodedata
from importlib.resources import files
from pathlib import Path

import pytest

import spieltisch
from spieltisch.games.notre_dame.title import TITLE
from tests.games.notre_dame.rules.helpers import BROWN, GRAY, after_hiring, me, offered, played

EXAMPLE = files("spieltisch.games.notre_dame.rules").joinpath("components.toml").read_text("utf-8")
# Each centre joins its edge markets and the next centre, and there is no other street.
STARS = """
    ["centre", "inner-left"], ["centre", "inner-right"], ["centre", "outer-left"],
    ["centre", "outer-right"], ["centre", "next-centre"],
"""
MINE = f"[rats]\nmonk = 3\nbeggar-king = 0\n[streets]\n3 = [{STARS}]\n"


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "box.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return TITLE.read_components(path)

    return read


def test_the_stand_ins_are_those_of_the_rules():
    view = spieltisch.new_game("notre-dame", seed=1).view(None)
    rats = view["person_rats"]
    assert [rats[person] for person in BROWN] == [3, 2, 1, 1, 1, 0]
    assert [[rats[person] for person in deck] for deck in GRAY] == [[2, 2, 0], [3, 1, 1], [2, 1, 1]]
    assert (len(view["streets"]), view["stand_ins"]) == (40, {"rats": True, "streets": True})


def test_the_example_file_changes_nothing(read):
    assert spieltisch.new_game("notre-dame", components=read(EXAMPLE)).options == {}


def test_the_examples_of_the_manual_can_be_read(read):
    manual = (Path(__file__).parents[4] / "docs" / "components.md").read_text("utf-8")
    rats, streets = (read(block) for block in re.findall(r"```toml\n(.*?)```", manual, re.DOTALL))
    assert (rats["rats"]["monk"], rats["rats"]["hostess"]) == (1, 2)
    assert len(streets["streets"]["4"]) == 20


def test_the_owners_rats_and_streets_are_played_with(read):
    options = {"components": read(MINE)}
    assert me(after_hiring(persons=["doctor", "monk", "bishop"], options=options))["rats"] == 5
    game = played("coach-house", carriage="0-inner-left", options=options)
    assert offered(game) == {"drive:0-inner-left", "drive:0-centre"}
    assert "drive:2-centre" in offered(played("coach-house", options=options))
    assert game.view(0)["stand_ins"] == {"rats": False, "streets": False}


def test_a_map_that_is_left_out_keeps_its_stand_in(read):
    view = spieltisch.new_game("notre-dame", players=2, components=read(MINE)).view(0)
    assert view["stand_ins"] == {"rats": False, "streets": True}


def test_a_list_for_one_board_replaces_the_one_for_every_borough(read):
    streets = read(f'{EXAMPLE}\n4 = [{STARS} ["0-inner-left", "3-outer-left"]]')["streets"]
    assert [len(streets[size]) for size in "345"] == [30, 21, 50]
    assert ["0-inner-left", "3-outer-left"] in streets["4"]


def test_new_game_takes_a_path(read, tmp_path):
    values = read(MINE)
    game = spieltisch.new_game("notre-dame", components=tmp_path / "box.toml")
    assert game.options == {"components": values}


def test_options_from_outside_never_name_a_file(read, tmp_path):
    read(MINE)
    with pytest.raises(ValueError, match="must be a table"):
        TITLE.check_options({"components": str(tmp_path / "box.toml")})


@pytest.mark.parametrize("content", [EXAMPLE, MINE], ids=["stand-ins", "own"])
def test_a_record_carries_its_values(read, content):
    values = read(content)
    game = spieltisch.new_game("notre-dame", players=3, seed=1, components=values)
    assert game.record()["options"] == {"components": values}
    assert spieltisch.replay(game.record()).position() == game.position()


GERMAN = MINE.replace("monk", "Mönch").replace("beggar-king", "Bettlerkönig")
SAME_FILE = {
    "byte order mark": MINE.encode("utf-8-sig"),
    "UTF-16": GERMAN.encode("utf-16"),
    "Windows line ends": MINE.replace("\n", "\r\n"),
    "upper case": MINE.upper(),
    "German": GERMAN,
    "German in upper case": GERMAN.upper(),
    "German in quotes": GERMAN.replace("Mönch", '"Mönch"'),
    "German headings": GERMAN.replace("rats", "Ratten").replace("streets", "Straßen"),
    "umlauts spelled out": GERMAN.replace("ö", "oe"),
    "umlauts decomposed": unicodedata.normalize("NFD", GERMAN),
    "spaces": MINE.replace("-", " "),
    "no-break spaces": MINE.replace(" ", "\N{NO-BREAK SPACE}"),
    "underscores": MINE.replace("-", "_"),
    "American": MINE.replace("centre", "center"),
    "inline": f"rats = {{Mönch = 3, Beggar King = 0}}\nstreets.3 = [{STARS}]",
    "dotted": f"rats.Mönch = 3\nrats.Bettlerkönig = 0\nStraßen.3 = [{STARS}]",
}


@pytest.mark.parametrize("content", SAME_FILE.values(), ids=SAME_FILE)
def test_a_file_reads_the_same_however_it_was_saved(read, content):
    assert read(content) == read(MINE)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[rats]\nmonk = 4", r"rats of monk \(Mönch\) must be a whole number from 0 to 3, not 4"),
        ("[rats]\nmonk = -1", "not -1"),
        ("[rats]\nmonk = 1.5", "not 1.5"),
        ("[rats]\nmonk = true", "not True"),
        ('[rats]\nmonk = "two"', "not 'two'"),
        ("[rats]\nmonkey = 1", "Unknown person 'monkey'. Choose from: hostess"),
        ("[rats]\nmonk = 1\nMönch = 2", "monk is given twice, the second time as 'Mönch'"),
        ("[mice]\nmonk = 1", "Unknown key 'mice'. Choose from: rats, streets"),
        ("rats = 3", "The rats must be a table"),
        ("[rats]\nmonk 1", "not valid TOML.*line 2"),
        ("# nothing", "neither"),
        ("[streets]\n6 = []", "Unknown street list '6'"),
        ("[streets]\n3 = 5", "street list 3: This must be a list"),
        ("[streets]\n3 = [5]", "two markets, not: 5"),
        ('[streets]\n3 = [["centre"]]', "two markets, not: 'centre'"),
        ('[streets]\n3 = [["centre", "harbour"]]', "Unknown market 'harbour'"),
        ('[streets]\n3 = [["centre", "3-centre"]]', "has no market '3-centre'"),
        ('[streets]\n3 = [["1-centre", "1-centre"]]', "from 1-centre to itself"),
        (MINE.replace('["centre", "outer-left"],', ""), "0-outer-left cannot be reached"),
        (MINE.replace('"centre", "next', '"1-centre", "2'), "0-centre cannot be reached"),
        (GERMAN.encode("cp1252"), "Save it with the encoding UTF-8"),
        pytest.param("#" * 100_001, "at most 100000 bytes", id="large"),
        pytest.param("rats = " + "[" * 5000, "nested too deeply", id="deep"),
    ],
)
def test_a_mistake_is_named_with_its_file(read, content, message):
    with pytest.raises(ValueError, match=rf"box\.toml: .*{message}"):
        read(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"Cannot read .*none\.toml"):
        TITLE.read_components(tmp_path / "none.toml")
