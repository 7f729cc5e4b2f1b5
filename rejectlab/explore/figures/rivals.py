"""Two hulls cross, so the model with the lower AUC wins at some costs."""

from collections.abc import Mapping

import numpy as np

from rejectlab.core.costs import Costs
from rejectlab.core.optimal import optimal_rule
from rejectlab.core.roc import Roc
from rejectlab.explore.explorer import Explorer
from rejectlab.explore.figures.common import COST_RATIOS, as_ratio, ratio_slider
from rejectlab.plots import style
from rejectlab.plots.roc import IsoLine, draw_hull, roc_plane
from rejectlab.plots.style import ACCENT, SECOND


def rivals_explorer(models: Mapping[str, Roc]) -> Explorer:
    """Give each of two models its best threshold, and compare their costs."""
    figure, (plane, chart) = style.panels()
    roc_plane(plane, "Two hulls")
    # Scaled so that the two errors' costs add up to 1, which keeps every ratio on one axis.
    priced = {ratio: Costs(fp=1 / (1 + ratio), fn=ratio / (1 + ratio)) for ratio in COST_RATIOS}
    lowest = np.array(
        [[optimal_rule(curve, costs).cost for costs in priced.values()] for curve in models.values()]
    )
    style.frame(
        chart, "Lowest mean cost", "Miss cost : false alarm cost", xscale="log", ylim=(0, 1.15 * lowest.max())
    )
    chart.set_xticks([0.1, 1 / 3, 1, 3, 10], map(as_ratio, [0.1, 1 / 3, 1, 3, 10]))
    chart.set_xlim(1 / 24, 24)
    lines, marks = [], []
    for k, ((name, curve), color, marker) in enumerate(
        zip(models.items(), (ACCENT, SECOND), "os", strict=True)
    ):
        draw_hull(plane, curve, color, marker)
        style.note(
            plane,
            0.98,
            0.15 - 0.09 * k,
            f"{'●■'[k]} {name}, AUC {curve.auc():.3f}",
            color,
            fontweight="bold",
            fontsize=9.5,
        )
        style.line(chart, COST_RATIOS, lowest[k], color, ls=("-", "--")[k])
        lines.append(IsoLine(plane, color, marker, dashed=True))
        marks.append(style.dots(chart, color=color, marker=marker))

    def update(ratio: float) -> str:
        costs, now = priced[ratio], lowest[:, COST_RATIOS.index(ratio)]
        for curve, line, mark, cost in zip(models.values(), lines, marks, now, strict=True):
            rates = optimal_rule(curve, costs).matrix
            line.show(rates.fpr, rates.tpr, costs.slope(curve.prevalence))
            mark.set_data([ratio], [cost])
        winner, saving = list(models)[now.argmin()], 1 - now.min() / now.max()
        return f"The line of {winner} lies nearer the top left corner, and it costs {saving:.0%} less."

    return Explorer(
        figure,
        update,
        "The hulls of two models, which cross, each with a line of equal cost, and each model's lowest "
        "cost against the cost ratio.",
        ratio=ratio_slider(5),
    )
