"""`spieltisch play`"""

import secrets
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.bots import BUILT_IN, make_bot
from spieltisch.cli import arguments
from spieltisch.cli.sitting import Sitting
from spieltisch.engine import records
from spieltisch.engine.errors import N_, brief
from spieltisch.engine.rng import seeded
from spieltisch.games import find_title, game_names
from spieltisch.games.starting import new_game
from spieltisch.i18n.language import Language

HUMAN = "human"


def play(
    game: arguments.GameName,
    seats: Annotated[
        str, typer.Option(help=N_("For each seat, human or a bot's name."))
    ] = "human,easy,easy,easy",
    seed: Annotated[int | None, typer.Option(help=N_("Repeats the deal and the bots."))] = None,
    option: arguments.Options = None,
    components: arguments.Components = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help=N_("Save the game to this new file."))
    ] = None,
    lang: arguments.Lang = None,
) -> None:
    language = arguments.chosen_language(lang)
    kinds = arguments.split_names(seats)
    seed = secrets.randbits(64) if seed is None else seed
    _check(language, game, kinds, option)
    options = arguments.game_options(game, option, components)
    table = new_game(game, len(kinds), seed, **options)
    seeds = seeded(seed, "seats")
    bots = {seat: make_bot(kind, seeds.word()) for seat, kind in enumerate(kinds) if kind != HUMAN}
    names = [_name(language, seat, kind) for seat, kind in enumerate(kinds)]
    if record is not None:
        with arguments.file_faults(language):
            record.touch(exist_ok=False)  # Fail now, not after an hour's play.
    arguments.note_if_interpreted(language)
    try:
        Sitting(table, bots, names, language).play()
    except (EOFError, KeyboardInterrupt):
        print("\n" + language.gettext("You left the game before its end."))
    finally:
        if record is not None:
            record.write_text(records.dumps(table.record()), encoding="utf-8")
            print(language.gettext("The record is in %(file)s.", file=record))


def _check(language: Language, game: str, kinds: list[str], options: list[str] | None) -> None:
    """Refuse a player's usual mistakes in the player's language."""
    _, refused_as = language.gettext, partial(arguments.refused_as, language)
    games = ", ".join(game_names())
    with refused_as(_("Unknown game %(name)s. Choose from: %(all)s.", name=brief(game), all=games)):
        title = find_title(game)

    least, most = title.player_counts[0], title.player_counts[-1]
    with refused_as(_("This game is for %(least)s to %(most)s players.", least=least, most=most)):
        title.check_players(len(kinds))

    choices = [f"{name}={'|'.join(map(str, values))}" for name, values in title.choices.items()]
    listed = _("This game's options are: %(all)s.", all=", ".join(choices).lower())
    with refused_as(listed if choices else _("This game has no such option.")):
        arguments.game_options(game, options, None)

    known = [HUMAN, *BUILT_IN]
    for kind in kinds:
        if kind not in known and ":" not in kind:
            bots = ", ".join([*known, "module:Class"])
            raise ValueError(
                _("Unknown bot %(name)s. Choose from: %(all)s.", name=brief(kind), all=bots)
            )


def _name(language: Language, seat: int, kind: str) -> str:
    if kind == HUMAN:
        return language.pgettext("terminal", "Player %(number)s", number=seat + 1)
    return language.pgettext("terminal", "Bot %(number)s", number=seat + 1)
