"""A study's population values, beside those of the preprint's setting."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from bfthresholds.planning.plan_text import OTHER
from bfthresholds.plots import style
from bfthresholds.study.columns import label, rate_rows
from bfthresholds.study.population import Population

# The preprint's setting lies behind, as a broad pale band.
BEHIND: dict[str, Any] = {"color": "#cfcfcf", "linewidth": 3.2, "zorder": 1}


def _key(figure: Figure, handles: list[Any]) -> None:
    style.legend_below(figure, [*handles, Line2D([], [], label="The preprint's setting", **BEHIND)])


def means(own: Population, preprint: Population) -> Figure:
    """The preprint's Figure 3. Both populations have the same thresholds."""
    figure, ((panel,),) = style.panels(1, 1, 2.5)
    thresholds = own.study.thresholds
    for truth, marker in style.MARKER.items():
        behind = preprint.overall[rate_rows(f"p_{truth}")]
        panel.plot(behind, marker=marker, markersize=7, **BEHIND)
        panel.plot(own.overall[rate_rows(f"p_{truth}")], color=style.COLOUR[truth], marker=marker)
    panel.set_xticks(range(len(thresholds)), [f"BF > {label(k)}" for k in thresholds])
    panel.set(xlim=(-0.4, len(thresholds) - 0.6))
    style.probability_axis(panel, "Probability of passing")
    style.reference_line(panel, 0.5)
    _key(figure, [Line2D([], [], color=style.COLOUR[t], label=style.TRUTH[t]) for t in OTHER])
    return figure


def _by_size(panel: Axes, own: Population, preprint: Population, name: str, truth: str) -> None:
    panel.plot(preprint.sizes, preprint.by_size[rate_rows(name)].T, **BEHIND)
    for rates, dashes in zip(own.by_size[rate_rows(name)], style.DASHES, strict=False):
        marker = style.MARKER[truth] if rates.size == 1 else None
        panel.plot(own.sizes, rates, color=style.COLOUR[truth], linestyle=dashes, marker=marker)
    panel.set(xlabel="Sample size n")
    if max(own.sizes[-1], preprint.sizes[-1]) > 5 * min(own.sizes[-1], preprint.sizes[-1]):
        style.log_x(panel)


def by_size(own: Population, preprint: Population, misleading: bool = False) -> Figure:
    """The thick lines of the preprint's Figure 4 or, if `misleading`, those of the wrong side."""
    figure, (row,) = style.panels(1, 2, 2.7)
    for panel, truth in zip(row, OTHER, strict=True):
        _by_size(panel, own, preprint, f"{'misleading' if misleading else 'p'}_{truth}", truth)
        factor = style.FACTOR[OTHER[truth] if misleading else truth]
        panel.set(title=f"{style.TRUTH[truth]}: {factor} above the threshold")
        if misleading:
            panel.set(ylim=(0, 1.1 * np.maximum(panel.dataLim.y1, 1e-3)), ylabel="Misleading")
            panel.yaxis.set_major_formatter(PercentFormatter(1))
        else:
            style.probability_axis(panel)
    lines = zip(own.study.thresholds, style.DASHES, strict=False)
    _key(
        figure, [Line2D([], [], color="black", ls=ls, label=f"BF > {label(k)}") for k, ls in lines]
    )
    return figure
