"""Both error rates against the threshold."""

import numpy as np
from matplotlib.axes import Axes

from rejectlab.core.roc import Roc
from rejectlab.plots import style
from rejectlab.plots.scores import score_axis, score_span
from rejectlab.plots.style import NEGATIVE, POSITIVE


def plot_error_rates(curve: Roc, *, ax: Axes | None = None, lower_is_positive: bool = False) -> Axes:
    """Plot FPR and FNR against the threshold. `lower_is_positive` says that the curve is of negated
    scores.
    """
    ax = style.axes_or_new(ax)
    style.frame(ax, "Error rates", ylim=(-0.03, 1.14), yticks=np.linspace(0, 1, 6))
    score_axis(ax, score_span(curve), lower_is_positive)
    ax.set_xlabel("Threshold")
    style.percent_axis(ax, "y")
    thresholds = np.linspace(*ax.get_xlim(), 500)
    points = list(map(curve.point, thresholds))
    style.line(ax, thresholds, curve.fp[points] / curve.negatives, NEGATIVE, ls=(0, (3, 1)))
    style.line(ax, thresholds, 1 - curve.tp[points] / curve.positives, POSITIVE)
    style.note(ax, 0.02, 0.95, "FPR", NEGATIVE, fontweight="bold")
    style.note(ax, 0.99, 0.95, "FNR", POSITIVE, fontweight="bold")
    return ax
