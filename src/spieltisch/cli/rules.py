"""`spieltisch rules`: the rule book and the cards of the table's pages, as Markdown."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import Console
from rich.markdown import Markdown

from spieltisch.cli import arguments
from spieltisch.engine.history import Json
from spieltisch.i18n.rulebook import Grid, Part, Ruling, Steps
from spieltisch.i18n.wording import Wording, wording


def rules(
    game: arguments.GameName, lang: arguments.Lang = None, option: arguments.Options = None
) -> None:
    words = wording(game, arguments.chosen_language(lang))
    book = "\n\n".join(_paragraphs(words, arguments.game_options(game, option, None)))
    console = Console()
    if console.is_terminal:
        console.print(Markdown(book))
    else:
        print(book)


def _paragraphs(words: Wording, options: Json) -> Iterator[str]:
    yield f"# {words.title()}"
    yield words.credit()
    for chapter in words.rulebook(options):
        yield f"## {chapter.heading}"
        yield from (_markdown(part, words) for part in chapter.parts)
    for group, cards in groupby(words.cards(options), lambda card: card.group):
        yield f"## {group}"
        for card in cards:
            facts = f" ({'; '.join(card.facts)})" if card.facts else ""
            yield f"**{card.name}**{facts}: {card.text}"
            yield from (_markdown(note, words) for note in card.notes)


def _markdown(part: Part, words: Wording) -> str:
    match part:
        case Ruling():
            return f"> **{words.language.gettext('Our ruling')}:** {part.text}"
        case Steps(items, numbered):
            marks = (f"{number}." if numbered else "-" for number in range(1, len(items) + 1))
            return "\n".join(map("{} {}".format, marks, items))
        case Grid([head, *body]):
            rows = (head, ["---"] * len(head), *body)
            return "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)
    return str(part)
