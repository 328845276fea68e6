import re
from pathlib import Path

import pytest

import spieltisch

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_example_runs(page):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    names = {}
    exec(example, names)
    assert len(names["game"].record()["moves"]) > 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_public_name_is_in_the_manual():
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    members = [*dir(spieltisch.Game), *dir(spieltisch.Seen)]
    public = [*spieltisch.__all__, *(name for name in members if not name.startswith("_"))]
    assert [name for name in public if f"`{name}" not in manual] == []
