"""Draws a measure as inline SVG, narrow enough to read on a phone."""

import io
import itertools
import re
from typing import Any

import matplotlib.figure
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from spieltisch.lab.balance.formatter import Formatter
from spieltisch.lab.balance.measures import Figure, Measure
from spieltisch.lab.balance.rows import Row

# The page's legend repeats the variants' colours and marks. Both differ for the colour-blind.
_COLOURS = ("#1f5f99", "#b4500f")
_PALE = ("#cfe0f0", "#f7dcc4")
_MARKS = ("o", "D")
_INK, _SOFT, _GRID = "#22262b", "#59616b", "#e6e3dc"
_WIDTH, _LINE, _AXIS, _MARGIN = 4.0, 0.25, 0.3, 0.05  # Inches.
_LABELS, _VALUES = 1.35, 0.62
_PLOT = _WIDTH - _LABELS - _VALUES
_STYLE: Any = {
    "svg.fonttype": "none",
    "font.size": 10.5,
    "text.color": _INK,
    "xtick.labelcolor": _SOFT,
    "ytick.labelcolor": _SOFT,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "grid.color": _GRID,
    "axes.axisbelow": True,
    **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
}


def chart(measure: Measure, rows: list[Row], words: Formatter) -> str:
    # Each returns the height that it needs.
    draw = {"dots": _dots, "split": _split, "histogram": _histogram, "curve": _curve}
    # From the defaults, so that a user's own matplotlibrc cannot change or break the report.
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE | {"svg.hashsalt": measure.name})
        canvas, text = matplotlib.figure.Figure(), io.StringIO()
        axes = canvas.add_axes((0, 0, 1, 1))
        canvas.set_size_inches(_WIDTH, draw[measure.shape](axes, measure, rows, words))
        canvas.savefig(text, format="svg", transparent=True)
    return _inline(text.getvalue())


def _dots(axes: Axes, measure: Measure, rows: list[Row], words: Formatter) -> float:
    height, lines = _label_rows(axes, measure, rows, words)
    right = 1 + (_VALUES - _MARGIN) / _PLOT
    for y, variant, figure in lines:
        colour = _COLOURS[variant]
        if figure.interval:
            axes.plot(figure.interval, (y, y), color=colour, linewidth=2, alpha=0.5)
        axes.plot(figure.value, y, _MARKS[variant], color=colour, markersize=4.5, clip_on=False)
        axes.axhline(y, color=_GRID, linewidth=0.6, linestyle=":", zorder=0)
        _beside(axes, right, y, words.figure(figure), color=colour, ha="right")
    low, high = axes.get_xlim()
    starts_at_zero = all(figure.value >= 0 for _, _, figure in lines) and measure.kind != "effect"
    axes.set_xlim(0 if starts_at_zero else low, min(high, 1) if measure.kind == "share" else high)
    return height


def _split(axes: Axes, measure: Measure, rows: list[Row], words: Formatter) -> float:
    """Two shares that add up to all. The first one's row stands for both."""
    first, second = measure.items
    firsts = [row for row in rows if row.first.item == first]
    height, lines = _label_rows(axes, measure, firsts, words)
    for y, variant, figure in lines:
        axes.barh(y, 1, height=0.8, color=_GRID)
        axes.barh(y, figure.value, height=0.8, color=_PALE[variant])
        axes.plot(figure.interval or (), (y, y), color=_COLOURS[variant], linewidth=2, alpha=0.5)
        axes.plot(figure.value, y, _MARKS[variant], color=_COLOURS[variant], markersize=4.5)
        own, other = (words.number(share, ".0%") for share in (figure.value, 1 - figure.value))
        axes.text(-0.01, y, own, color=_COLOURS[variant], ha="right", va="center")
        axes.text(1.02, y, other, color=_SOFT, va="center")
    axes.text(0, 0, words.item(measure, first), va="center", color=_COLOURS[0], weight="bold")
    axes.text(
        1, 0, words.item(measure, second), va="center", ha="right", color=_SOFT, weight="bold"
    )
    axes.set(xlim=(0, 1), xticks=(0, 0.5, 1))
    axes.grid(False)
    return height


def _histogram(axes: Axes, measure: Measure, rows: list[Row], words: Formatter) -> float:
    filled = [i for i, row in enumerate(rows) if any(f and f.value for f in row.figures)]
    rows = rows[filled[0] : filled[-1] + 1] if filled else rows
    axes.set_position((0.13, 0.12, 0.85, 0.84))
    width = 0.84 / len(rows[0].figures)
    for place, row in enumerate(rows):
        for variant, figure in enumerate(row.figures):
            if figure:
                x, colour = place - 0.42 + width * (variant + 0.5), _COLOURS[variant]
                axes.bar(x, figure.value, width, color=_PALE[variant])
                axes.plot((x, x), figure.interval or (), color=colour, linewidth=1.5, alpha=0.6)
                axes.plot(x, figure.value, _MARKS[variant], color=colour, markersize=2.5)
    step = 1 if len(rows) <= 10 else 2
    axes.set_xticks(range(0, len(rows), step), [row.first.item for row in rows[::step]])
    _scale(axes.yaxis, measure, words)
    return 2.4


def _curve(axes: Axes, measure: Measure, rows: list[Row], words: Formatter) -> float:
    """A line for each bot, in a band that joins its intervals."""
    axes.set_position((0.13, 0.12, 0.85, 0.84))
    for bot, column in enumerate(zip(*(row.figures for row in rows), strict=True)):
        if figures := [figure for figure in column if figure]:
            xs, colour = [int(figure.item) for figure in figures], _COLOURS[bot]
            low, high = zip(*(f.interval or (f.value, f.value) for f in figures), strict=True)
            axes.fill_between(xs, low, high, color=colour, alpha=0.15, linewidth=0)
            axes.vlines(xs, low, high, color=colour, linewidth=1.5, alpha=0.5)
            axes.plot(xs, [f.value for f in figures], f"-{_MARKS[bot]}", color=colour, markersize=4)
    if measure.par:
        axes.axhline(measure.par(rows[0].first.row), linestyle="--", color=_SOFT, linewidth=0.8)
    axes.set_xticks([int(row.first.item) for row in rows[:: 1 + len(rows) // 12]])
    _scale(axes.yaxis, measure, words)
    return 2.4


def _label_rows(
    axes: Axes, measure: Measure, rows: list[Row], words: Formatter
) -> tuple[float, list[tuple[float, int, Figure]]]:
    """Returns the chart's height, and the line on which each variant's figure goes."""
    left = -(_LABELS - _MARGIN) / _PLOT
    lines: list[tuple[float, int, Figure]] = []
    y = 0.0
    last = -2 if measure.shape == "split" else -1  # A split names its items above the bars.
    for heading, group in itertools.groupby(rows, lambda row: words.labels(row.first)[:last]):
        if heading:
            _beside(axes, left, y, ", ".join(heading), weight="bold")
            y += 1
        top = y
        for row in group:
            _beside(axes, left, y, words.labels(row.first)[last])
            for variant, figure in enumerate(row.figures):
                lines += [(y, variant, figure)] if figure else []
                y += 0.85
            y += 0.15 if len(row.figures) == 1 else 0.45
        if measure.par:
            par = measure.par(row.first.row)
            axes.plot((par, par), (top - 0.5, y - 0.5), "--", color=_SOFT, linewidth=0.8, zorder=2)
        y += 0.3
    height = y * _LINE + _AXIS
    axes.set_position((_LABELS / _WIDTH, _AXIS / height, _PLOT / _WIDTH, 1 - _AXIS / height))
    axes.set(ylim=(y - 0.6, -0.6), yticks=())
    _scale(axes.xaxis, measure, words)
    return height, lines


def _beside(axes: Axes, x: float, y: float, text: str, **style: Any) -> None:
    axes.text(x, y, text, transform=axes.get_yaxis_transform(), va="center", **style)


def _scale(axis: Any, measure: Measure, words: Formatter) -> None:
    def tick(value: float, _position: int) -> str:
        number = words.number(round(value * (1 if measure.kind == "mean" else 100), 6), "g")
        return words.gettext("%(number)s%%", number=number) if measure.kind == "share" else number

    axis.set_major_locator(MaxNLocator(4, steps=(1, 2, 5, 10)))
    axis.set_major_formatter(tick)
    axis.grid(True)


def _inline(svg: str) -> str:
    """Without the file's head and size, and without ids that another chart would repeat."""
    box = re.findall(r'viewBox="[^"]*"', svg)[0]
    body = re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("</metadata>") + len("</metadata>") :])
    body = re.sub(r"(font: [^;\"']*)'[^;\"]*", r"\1system-ui, sans-serif", body)
    body = re.sub(r"font-family: [^;\"]*;?", "", body)
    return f'<svg {box} aria-hidden="true">{" ".join(body.split())}'
