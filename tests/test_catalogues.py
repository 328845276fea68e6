"""Every sentence has one German translation, with the same placeholders."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

import spieltisch
from spieltisch.locale.language import best_language, catalogs

METHODS = [("**.py", "python"), ("**.html", "jinja2"), ("**.svg", "jinja2")]
JINJA = {
    "silent": "false",
    "trimmed": "true",
    "extensions": "jinja2.ext.do,jinja2.ext.loopcontrols",
}


def singular(text):
    return text if isinstance(text, str) else text[0]


@cache
def used():
    found = extract_from_dir(
        Path(spieltisch.__file__).parent,
        METHODS,
        {"**.html": JINJA, "**.svg": JINJA},
        keywords=DEFAULT_KEYWORDS,
    )
    return {
        (context, singular(text)): f"{file}:{line}"
        for file, line, text, _, context in found
        if text
    }


@cache
def translated():
    return [(name, entry) for name, book in catalogs("de").items() for entry in book if entry.id]


def test_every_sentence_is_translated():
    known = {(entry.context, singular(entry.id)) for _, entry in translated() if entry.string}
    missing = [f"{place} {key}" for key, place in used().items() if key not in known]
    assert len(used()) > 10
    assert not missing, "\n".join(missing)


def test_no_translation_is_left_over():
    unused = [
        f"{name} {entry.id}"
        for name, entry in translated()
        if (entry.context, singular(entry.id)) not in used()
    ]
    assert not unused, "\n".join(unused)


def test_catalogues_agree_with_each_other():
    versions = defaultdict(dict)
    for name, entry in translated():
        versions[entry.context, singular(entry.id)][name] = entry.string
    assert not {key: texts for key, texts in versions.items() if len(set(texts.values())) > 1}


def test_translations_keep_their_placeholders():
    def placeholders(texts):
        return set(re.findall(r"%\((\w+)\)", texts if isinstance(texts, str) else " ".join(texts)))

    assert not [
        (name, entry.id)
        for name, entry in translated()
        if placeholders(entry.id) != placeholders(entry.string)
    ]


def test_the_first_language_that_we_speak_is_chosen():
    assert best_language(["fr", "de-AT", "en"]).code == "de"
    assert best_language(["de_DE.UTF-8"]).code == "de"
    assert best_language(["fr"]).code == "en"
