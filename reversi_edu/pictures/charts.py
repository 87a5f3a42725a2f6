"""Matplotlib figures of a contest's results."""

import io
from collections.abc import Sequence

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from reversi_edu.pictures.svg import image_html

GREEN = "#2b8455"
Rated = Sequence[tuple[float, float]]  # each rating, and the reach of its interval


class Chart(Figure):
    """A figure that shows in a notebook without pyplot."""

    def _repr_html_(self) -> str:
        drawing = io.StringIO()
        with mpl.rc_context({"svg.hashsalt": "reversi", "svg.fonttype": "none"}):  # the same bytes each run
            self.savefig(drawing, format="svg", metadata={"Date": None, "Creator": None})
        return image_html(drawing.getvalue(), self.axes[0].get_title())


def _axes(title: str, width: float, height: float) -> tuple[Chart, Axes]:
    chart = Chart(figsize=(width, height), layout="constrained")
    axes = chart.subplots()
    axes.set_title(title)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_axisbelow(True)
    return chart, axes


def _name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), names, parse_math=False)  # or a $ in a name would start a formula
    axes.set_ylim(len(names) - 0.5, -0.5)


def win_matrix(names: Sequence[str], rates: Sequence[Sequence[float]]) -> Chart:
    side = 2.4 + 0.55 * len(names)
    chart, axes = _axes("How often Black wins", side + 0.6, side)
    axes.imshow(np.array(rates), cmap="Greens", vmin=0, vmax=1)
    _name_rows(axes, names)
    axes.set_xticks(range(len(names)), names, rotation=30, ha="right", parse_math=False)
    axes.set(xlabel="White", ylabel="Black")
    for (row, column), rate in np.ndenumerate(rates):
        if not np.isnan(rate):
            axes.text(
                column, row, f"{rate:.0%}", ha="center", va="center", color="white" if rate > 0.6 else "black"
            )
    return chart


def running_times(names: Sequence[str], milliseconds: Sequence[float]) -> Chart:
    chart, axes = _axes("Running time", 6, 1.3 + 0.4 * len(names))
    bars = axes.barh(range(len(names)), milliseconds, color=GREEN)
    axes.bar_label(bars, [f"{each:.3g}" for each in milliseconds], padding=3)
    axes.margins(x=0.15)
    axes.set_xlabel("milliseconds for each move")
    _name_rows(axes, names)
    return chart


def ratings(names: Sequence[str], rated: Rated) -> Chart:
    chart, axes = _axes("Ratings, with 95% intervals", 6, 1.3 + 0.4 * len(names))
    values, reaches = zip(*rated, strict=True)
    axes.errorbar(values, range(len(names)), xerr=reaches, fmt="o", color=GREEN, capsize=4)
    axes.set_xlabel("Elo; the field averages 0")
    axes.grid(axis="x", alpha=0.3)
    _name_rows(axes, names)
    return chart


def rating_against_cost(names: Sequence[str], rated: Rated, milliseconds: Sequence[float]) -> Chart:
    chart, axes = _axes("Strength against cost", 7, 4.5)
    values, reaches = zip(*rated, strict=True)
    axes.errorbar(milliseconds, values, yerr=reaches, fmt="o", color=GREEN, capsize=3)
    for name, cost, value in zip(names, milliseconds, values, strict=True):
        axes.annotate(name, (cost, value), (7, -3), textcoords="offset points", parse_math=False)
    axes.set(xscale="log", xlabel="milliseconds for each move", ylabel="Elo, with 95% interval")
    axes.margins(x=0.22)
    axes.grid(alpha=0.3)
    return chart
