"""A game's pages to look things up in: its rules, its cards, and any pages of its own."""

from markupsafe import Markup

from spieltisch.engine.errors import N_
from spieltisch.engine.history import Json
from spieltisch.games import game_names
from spieltisch.i18n.language import Language
from spieltisch.i18n.rulebook import Card, Grid, Ruling, Steps
from spieltisch.i18n.wording import wording
from spieltisch.server.errors import Refusal
from spieltisch.web.board import Page, board_for
from spieltisch.web.templating import render

_KINDS = {Ruling: "ruling", Steps: "steps", Grid: "grid", str: "text"}


def draw_page(game: str, key: str, language: Language) -> Markup:
    context = _context(game, language)
    page = next((page for page in context["pages"] if page.key == key), None)
    if page is None:
        raise no_such_page()
    return render(page.template, language, **{**context, **page.context, "page": page})


def draw_card(game: str, key: str, language: Language, template: str) -> Markup:
    context = _context(game, language)
    card = next((card for card in context["cards"] if card.key == key), None)
    if card is None:
        raise no_such_page()
    page = Page("cards", card.name, template, {})
    return render(template, language, **context, card=card, page=page)


def no_such_page() -> Refusal:
    return Refusal(404, N_("There is no such page."))


def _context(game: str, language: Language) -> Json:
    if game not in game_names():
        raise no_such_page()
    board, words = board_for(game), wording(game, language)
    cards = words.cards()
    groups: dict[str, list[Card]] = {}
    for card in cards:
        groups.setdefault(card.group, []).append(card)
    chapters = words.rulebook()
    pages = [
        Page("rules", language.gettext("Rules"), "reference/rules.html", {"chapters": chapters}),
        Page("cards", language.gettext("Cards"), "reference/cards.html", {}),
        *board.pages(words),
    ]
    return {
        "game": game,
        "words": words,
        "credit": words.credit(),
        "pages": pages,
        "cards": cards,
        "groups": groups,
        "kind_of": lambda part: _KINDS.get(type(part), "text"),
    }
