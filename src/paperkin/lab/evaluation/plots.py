"""The report's plots, as SVG to put in a page."""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np

from paperkin.errors import MissingExtraError
from paperkin.lab.evaluation.languages import BINS
from paperkin.lab.evaluation.trials import Row

try:
    from matplotlib import rc_context
    from matplotlib.figure import Figure
except ImportError:
    raise MissingExtraError("The report", "plots", "matplotlib") from None

_PANELS_ACROSS = 3
_MOST_PANELS = 9
_MARKERS = "osD^vP*X"


def interval_plot(rows: Sequence[Row], methods: Sequence[str]) -> str:
    """A panel for each direction, with each method's interval on the first measure."""
    rows = [row for row in rows if row["measure"] == rows[0]["measure"]]
    figure, panels = _panels(rows, "direction", height=1 + 0.3 * len(methods))
    for direction, axes in panels.items():
        for row in (row for row in rows if row["direction"] == direction):
            mean, low, high = row["estimate"]
            style = _style(row["method"], methods)
            axes.plot([low, high], [row["method"]] * 2, color=style["color"])
            axes.plot([mean], [row["method"]], clip_on=False, **style)
        axes.set(title=direction, xlabel=f"{rows[0]['measure']}, %", xlim=(0, 100))
        axes.margins(y=0.2)
        axes.yaxis.set_inverted(True)
    return _svg(figure)


def rank_plot(rows: Sequence[Row], methods: Sequence[str]) -> str:
    """A panel for each query language, with a line for each method's other-language hits."""
    figure, panels = _panels(rows, "lang", height=3.4)
    for lang, axes in panels.items():
        own = [row for row in rows if row["lang"] == lang]
        for row in own:
            shares = np.array([row[name] for name in BINS], dtype=float)
            axes.plot(list(BINS), shares, label=row["method"], **_style(row["method"], methods))
        axes.axhline(own[0]["expected"], color="grey", linestyle="--", label="blind to language")
        axes.set(title=f"queries in {lang}", xlabel="rank", ylim=(-3, 103))
        axes.tick_params(axis="x", labelrotation=60)
    figure.supylabel("other-language hits, %", fontsize="medium")
    figure.legend(handles=figure.axes[0].get_lines(), loc="outside right upper", frameon=False)
    return _svg(figure)


def _panels(rows: Sequence[Row], key: str, height: float) -> tuple[Figure, dict[str, Any]]:
    """For the values of `key` that have the most queries."""
    by_size = sorted(rows, key=lambda row: -row["queries"])
    names = list(dict.fromkeys(row[key] for row in by_size))[:_MOST_PANELS]
    across = min(len(names), _PANELS_ACROSS)
    down = -(-len(names) // across)
    figure = Figure(figsize=(10, height * down), layout="constrained")
    panels = {name: figure.add_subplot(down, across, n) for n, name in enumerate(names, 1)}
    for axes in panels.values():
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    return figure, panels


def _style(method: str, methods: Sequence[str]) -> dict[str, Any]:
    place = methods.index(method)
    return {"color": f"C{place}", "marker": _MARKERS[place % len(_MARKERS)], "markersize": 5}


def _svg(figure: Figure) -> str:
    """With nothing that varies between runs, and no address outside the page."""
    image = io.StringIO()
    unstamped = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "paperkin"}):
        figure.savefig(image, format="svg", metadata=unstamped)
    return "<svg" + image.getvalue().partition("<svg")[2]
