"""Filling a dent in the ROC curve is pooling two groups of cases."""

import numpy as np

from rejectlab.core.roc import Roc
from rejectlab.explore.explorer import Explorer, Slider
from rejectlab.plots import style
from rejectlab.plots.roc import draw_curve, roc_plane
from rejectlab.plots.style import ACCENT, MUTED, NEGATIVE, POSITIVE


def pooling_explorer(curve: Roc) -> Explorer:
    """Step through isotonic regression on a small sample of probabilities, beside its ROC curve."""
    stages = [curve]
    while len(dents := np.flatnonzero(stages[-1].slopes[:-1] <= stages[-1].slopes[1:])):
        stages.append(stages[-1].take(np.delete(np.arange(len(stages[-1].fp)), dents[0] + 1)))

    figure, (chart, plane) = style.panels()
    style.frame(
        chart,
        "Share of positives in each group",
        "Score",
        xlim=(-0.05, 1.05),
        ylim=(-0.16, 1.16),
        yticks=[0, 0.5, 1],
    )
    for counts, y, color, marker in ((curve.fp, -0.09, NEGATIVE, "o"), (curve.tp, 1.09, POSITIVE, "^")):
        scores = curve.above[1:][np.diff(counts) > 0]
        style.dots(chart, scores, [y] * len(scores), color, marker=marker)
    roc_plane(plane, "One edge for each group")
    draw_curve(plane, curve, MUTED, lw=1)
    stairs, edges = (
        style.line(chart, color=ACCENT, lw=2.2),
        style.line(plane, color=ACCENT, lw=2.2, marker="o", ms=6, zorder=4),
    )

    def update(step: int) -> str:
        stage = stages[step]
        shares = np.diff(stage.tp) / np.diff(stage.tp + stage.fp)
        stairs.set_data(np.repeat(stage.thresholds.clip(-0.05, 1.05), 2)[1:-1], np.repeat(shares, 2))
        edges.set_data(stage.fpr, stage.tpr)
        if stage is stages[-1]:
            return f"{len(shares)} groups. Every step now goes up, and the curve has become its hull."
        return (
            f"{len(shares)} groups. Some neighbours are level or out of order, so pool the "
            "highest-scoring such pair."
        )

    return Explorer(
        figure,
        update,
        "A staircase of the share of positives against the score, and the ROC curve. Each pooling "
        "removes a corner "
        "from both, until the staircase only rises and the curve is convex.",
        step=Slider(range(len(stages)), "Poolings done", 0),
    )
