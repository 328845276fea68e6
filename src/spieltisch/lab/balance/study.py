"""The games of a balance report, and the figures that come of them."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from spieltisch.engine.history import Json
from spieltisch.games import find_game, find_title
from spieltisch.lab.balance import estimates
from spieltisch.lab.balance.estimates import Estimate, Sums
from spieltisch.lab.balance.measures import EVERY_GAME, Facts, Figure, Measure, Question
from spieltisch.lab.runner.plan import Plan


class Table:
    """The games at one number of players and with one set of options."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.setting: Json = {"players": plan.players, **plan.deal(0).options}
        self.games = 0
        self.sums: dict[str, dict[str, Sums]] = defaultdict(dict)

    def add(self, facts: Facts) -> None:
        for (measure, item), (amount, chances) in facts.counts.items():
            sums = self.sums[measure]
            sums[item] = sums.get(item, Sums()).with_game(amount, chances)
        self.games += 1


class Variant:
    def __init__(self, label: str, tables: list[Table]) -> None:
        self.label = label
        self.tables = tables

    @property
    def games(self) -> int:
        return sum(table.games for table in self.tables)

    def figures(self, measure: Measure) -> list[Figure]:
        rows: dict[tuple[Any, ...], list[tuple[Sums, Table]]] = defaultdict(list)
        for table in self.tables:
            for item, sums in table.sums[measure.name].items():
                if item != EVERY_GAME:
                    row = table.setting | {"item": item}
                    rows[tuple(row[name] for name in measure.rows)].append((sums, table))
        figures = [
            Figure(measure, dict(zip(measure.rows, key, strict=True)), *estimate)
            for key, parts in rows.items()
            if (estimate := _estimate(measure, parts))
        ]
        return sorted(figures, key=order)


class Study:
    """One bot in every seat, for each variant, number of players and value of a spread option."""

    def __init__(
        self,
        game: str,
        bot: str,
        games: int,
        seed: int,
        variants: dict[str, Json],
        player_counts: Sequence[int] = (),
    ) -> None:
        self.game, self.bot, self.games_each, self.seed = game, bot, games, seed
        self._title = find_title(game)
        self._statistics = find_game(game).statistics()
        self.spread: tuple[str, ...] = self._statistics.spread
        self.questions: tuple[Question, ...] = self._statistics.questions
        counts = sorted(set(map(self._title.check_players, player_counts)))
        self.variants = [
            Variant(label, list(self._tables(options, counts or self._title.player_counts)))
            for label, options in variants.items()
        ]

    @property
    def tables(self) -> list[Table]:
        """The variants take turns, so that a study cut short still compares them."""
        turns = itertools.zip_longest(*(variant.tables for variant in self.variants))
        return [table for turn in turns for table in turn if table is not None]

    def caveats(self, variant: Variant) -> list[str]:
        return list(self._statistics.caveats(variant.tables[0].plan.deal(0)))

    def _tables(self, options: Json, player_counts: Sequence[int]) -> Iterator[Table]:
        choices = self._title.choices
        open_names = [name for name in self.spread if name not in options]
        for players in player_counts:
            for values in itertools.product(*(choices[name] for name in open_names)):
                chosen = options | dict(zip(open_names, values, strict=True))
                plan = Plan(self.game, (self.bot,) * players, self.games_each, self.seed, chosen)
                # Variants share their deals. Tables must not, since their games are pooled.
                seed = plan.seed_for(f"table {players} {values}")
                yield Table(replace(plan, seed=seed, rotate=False, with_facts=True))


def order(figure: Figure) -> list[Any]:
    items = figure.measure.items
    return [
        value if name != "item" else items.index(value) if items else (-figure.value, value)
        for name, value in figure.row.items()
    ]


def _estimate(measure: Measure, parts: list[tuple[Sums, Table]]) -> Estimate | None:
    if measure.kind == "effect":
        every_game = (table.sums[measure.name][EVERY_GAME] for _, table in parts)
        return estimates.effect(zip((sums for sums, _ in parts), every_game, strict=True))
    sums = estimates.pooled(sums for sums, _ in parts)
    return estimates.share(sums) if measure.kind == "share" else estimates.mean(sums)
