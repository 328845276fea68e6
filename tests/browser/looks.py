"""What must hold on every screen."""

import re
from functools import cache

from axe_playwright_python.base import AXE_SCRIPT

from spieltisch.games import find_title, game_names

_LAYOUT = """() => {
  const faults = [];
  const name = (element) => element.outerHTML.slice(0, 140);
  const root = document.documentElement;
  for (const part of [root, ...document.querySelectorAll(".surface, .dock-body, .scroll, dialog[open]")]) {
    if (part.scrollWidth > part.clientWidth + 1) faults.push(`Scrolls sideways: ${name(part)}`);
  }
  for (const control of document.querySelectorAll("button, summary, select, input, a, [role=button]")) {
    if (!control.checkVisibility() || control.matches("p a:not(.button)")) continue;
    const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
    if (Math.min(width, height) < 43.5) faults.push(`Only ${width} by ${height} px: ${name(control)}`);
  }
  for (const id of ["prompt", "confirm"]) {
    const box = document.querySelector(`#dock #${id}`)?.getBoundingClientRect();
    const mustShow = box && !document.querySelector(".mode-hand");
    if (mustShow && (box.top < 0 || box.bottom > innerHeight)) faults.push(`Out of sight: ${id}`);
  }
  return faults;
}"""

_WORDS = """() => {
  const words = [document.title];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const own = walker.currentNode.parentElement.closest("code, pre, script, noscript, body [lang]");
    if (!own) words.push(walker.currentNode.data);
  }
  for (const name of ["aria-label", "aria-description", "alt", "title", "placeholder", "data-why"]) {
    for (const element of document.querySelectorAll(`[${name}]`)) words.push(element.getAttribute(name));
  }
  return words.map((text) => text.trim()).filter(Boolean);
}"""

_ENGLISH = re.compile(
    r"\b(the|and|you|your|of|with|to|is|are|for|from|has|this|that|cards?|round|takes?|plays?"
    r"|coins?|cubes?|rats|place|seat|turn|pass|nothing|none)\b",
    re.IGNORECASE,
)
_UNFINISHED = re.compile(r"%\(|\{\{|\bNone\b|\bundefined\b|\bNaN\b|\b[a-z]+:[a-z]+\b")


def faults(page, language):
    found = page.evaluate(_LAYOUT)
    for text in set(page.evaluate(_WORDS)):
        if _UNFINISHED.search(text) or _raw_ids(language).search(text):
            found.append(f"Not meant for players: {text}")
        if language == "de" and _ENGLISH.search(text):
            found.append(f"English: {text}")
    return found


def axe_findings(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    violations = page.evaluate("async () => (await axe.run({resultTypes: []})).violations")
    return [
        f"axe {violation['id']}: {node['html'][:200]} {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


@cache
def _raw_ids(language):
    """In English, an id without a hyphen is just a word."""
    arguments = {
        name.partition(":")[2] for game in game_names() for name in find_title(game).action_names
    }
    ids = {one for one in arguments if "-" in one or (language != "en" and one.isalpha())}
    return re.compile(rf"(?<![\w-])({'|'.join(sorted(ids))})(?![\w-])")
