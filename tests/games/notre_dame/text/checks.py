"""What must hold of every sentence that a player of Notre Dame reads."""

import re

from spieltisch.games.notre_dame.rules.questions import QUESTIONS
from spieltisch.games.notre_dame.title import TITLE

IDS = {name.partition(":")[2] for name in TITLE.action_names} | set(QUESTIONS)
ENGLISH = re.compile(
    r"\b(the|and|you|your|of|with|without|to|is|for|from|cubes?|coins?|rats?|now)\b"
)


def check_sentences(texts, code):
    # In English, an id without a hyphen is just a word.
    ids = [each for each in IDS if "-" in each or (code == "de" and each.isalpha())]
    raw = re.compile(rf"%\(|\bNone\b|[a-z]:[a-z]|(?<![\w-])({'|'.join(ids)})(?![\w-])")
    for text in set(texts):
        assert text.strip()
        assert not raw.search(text), text
        assert code == "en" or not ENGLISH.search(text), text
