"""A game's pages to look things up in: its rules, its cards, and any pages of its own."""

from markupsafe import Markup

from spieltisch.engine.errors import N_
from spieltisch.engine.history import Json
from spieltisch.locale.language import Language
from spieltisch.locale.wording import wording
from spieltisch.server.errors import Refusal
from spieltisch.web.board import Card, Grid, Page, Ruling, Steps, board_for
from spieltisch.web.templating import games_with_a_board, render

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
    if game not in games_with_a_board():
        raise no_such_page()
    board, words = board_for(game), wording(game, language)
    cards = board.cards(words)
    groups: dict[str, list[Card]] = {}
    for card in cards:
        groups.setdefault(card.group, []).append(card)
    chapters = board.rules(words)
    pages = [
        Page("rules", language.gettext("Rules"), "reference/rules.html", {"chapters": chapters}),
        Page("cards", language.gettext("Cards"), "reference/cards.html", {}),
        *board.pages(words),
    ]
    return {
        "game": game,
        "words": words,
        "credit": board.credit(words),
        "pages": pages,
        "cards": cards,
        "groups": groups,
        "kind_of": lambda part: _KINDS.get(type(part), "text"),
    }
