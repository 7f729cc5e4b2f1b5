"""The ROC plane: a curve, its hull, and lines of equal cost."""

import math

import numpy as np
from matplotlib.axes import Axes

from rejectlab.core.confusion import ConfusionMatrix
from rejectlab.core.costs import Costs
from rejectlab.core.optimal import OptimalRule, optimal_rule
from rejectlab.core.roc import Roc
from rejectlab.plots import style
from rejectlab.plots.style import ACCENT, INK, MUTED, NEGATIVE, POSITIVE, SECOND


def plot_roc(
    curve: Roc,
    costs: Costs | None = None,
    prevalence: float | None = None,
    *,
    hull: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Plot the ROC curve. With `costs`, add the hull and the iso-cost lines that pick the optimal rule."""
    ax = style.axes_or_new(ax)
    roc_plane(ax)
    draw_curve(ax, curve)
    if hull or costs is not None:
        draw_hull(ax, curve)
    if costs is None:
        style.note(ax, 0.97, 0.06, f"AUC {curve.auc():.3f}")
    else:
        prevalence = curve.prevalence if prevalence is None else prevalence
        TangentView(ax).show(optimal_rule(curve, costs, prevalence), prevalence)
    return ax


def roc_plane(ax: Axes, title: str = "ROC curve") -> None:
    """Set up the unit square with its chance line."""
    limits = (-0.02, 1.02)
    style.frame(ax, title, "False positive rate (FPR)", "True positive rate (TPR)", xlim=limits, ylim=limits)
    style.line(ax, [0, 1], [0, 1], MUTED, lw=0.8, ls=(0, (4, 4)), zorder=1)
    style.label(
        ax,
        0.7,
        0.7,
        "chance",
        MUTED,
        shift=(6, -6),
        rotation=45,
        transform_rotates_text=True,
        ha="center",
        fontsize=9,
    )


def thinned(curve: Roc, steps: int = 800) -> Roc:
    """Return enough of the curve's points to draw it, however long it is."""
    if len(curve.fp) <= 2 * steps:
        return curve
    marks = np.linspace(0, 1, steps // 2)
    after = np.concatenate(
        [np.searchsorted(c, (marks * c[-1]).astype(c.dtype)) for c in (curve.fp, curve.tp)]
    )
    return curve.take(np.unique(np.concatenate([after, np.maximum(after - 1, 0), [len(curve.fp) - 1]])))


def draw_curve(ax: Axes, curve: Roc, color: str = INK, lw: float = 1.6) -> None:
    few = thinned(curve)
    style.line(ax, few.fpr, few.tpr, color, lw=lw, zorder=3)


def draw_hull(ax: Axes, curve: Roc, color: str = ACCENT, marker: str = "o") -> None:
    hull = thinned(curve.hull())
    style.line(
        ax, hull.fpr, hull.tpr, color, lw=1.3, marker=marker if len(hull.fp) < 50 else "", ms=3.5, zorder=3
    )


class IsoLine:
    """A line of equal cost through a marked point."""

    def __init__(self, ax: Axes, color: str, marker: str = "o", dashed: bool = False) -> None:
        self._line = style.line(ax, color=color, lw=1.8, ls=(0, (4, 2)) if dashed else "-", zorder=4)
        self._point = style.dots(ax, color=color, marker=marker, ms=10)

    def show(self, fpr: float, tpr: float, slope: float) -> None:
        """Move the line and its point."""
        dx, dy = 2 * math.cos(math.atan(slope)), 2 * math.sin(math.atan(slope))
        self._line.set_data([fpr - dx, fpr + dx], [tpr - dy, tpr + dy])
        self._point.set_data([fpr], [tpr])

    def set_visible(self, visible: bool) -> None:
        """Show or hide both."""
        self._line.set_visible(visible)
        self._point.set_visible(visible)


class TangentView:
    """The two lines that pick a reject band, or the one that picks a single threshold."""

    def __init__(self, ax: Axes) -> None:
        self._lower, self._upper = IsoLine(ax, NEGATIVE, dashed=True), IsoLine(ax, POSITIVE, "^")
        self._single = IsoLine(ax, SECOND, "D")
        self._keys = [
            style.note(ax, 0.98, y, color=color, fontweight="bold", fontsize=9.5)
            for y, color in ((0.15, POSITIVE), (0.06, NEGATIVE), (0.06, SECOND))
        ]

    def show(self, best: OptimalRule, prevalence: float) -> None:
        """Draw the lines of an optimal rule."""
        (m1, m2), m, rates = best.slopes, best.costs.slope(prevalence), best.matrix
        two = m1 < m2
        self._lower.show(*_lower_point(rates), m1)
        self._upper.show(rates.fpr, rates.tpr, m2)
        self._single.show(rates.fpr, rates.tpr, m)
        keys = (f"▲ upper: m2 = {m2:.2f}", f"● lower: m1 = {m1:.2f}", f"◆ one threshold: m = {m:.2f}")
        for iso, key, text in zip((self._upper, self._lower, self._single), self._keys, keys, strict=True):
            shown = two != (iso is self._single)
            iso.set_visible(shown)
            key.set_text(text if shown else "")


def _lower_point(rates: ConfusionMatrix) -> tuple[float, float]:
    return 1 - rates.tnr, 1 - rates.fnr
