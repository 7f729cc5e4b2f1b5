"""Fewer cases are decided, and fewer of the decisions are wrong."""

import numpy as np

from rejectlab.core.coverage import risk_coverage
from rejectlab.core.roc import Roc
from rejectlab.core.rule import Rule
from rejectlab.explore.explorer import Explorer, Slider
from rejectlab.explore.figures.common import percent, steps
from rejectlab.plots import style
from rejectlab.plots.scores import ScoreView
from rejectlab.plots.style import ACCENT


def coverage_explorer(curve: Roc) -> Explorer:
    """Move along the risk-coverage curve of probability scores."""
    tradeoff, (figure, (left, chart)) = risk_coverage(curve), style.panels()
    view = ScoreView(left, curve)
    style.frame(chart, "Risk against coverage", "Coverage", xlim=(0, 1.02), ylim=(0, 1.3 * tradeoff.risk[-1]))
    style.percent_axis(chart, "xy")
    area = style.shape(chart, ACCENT, 0.14)
    style.set_area(area, tradeoff.coverage, tradeoff.risk)
    style.line(chart, tradeoff.coverage, tradeoff.risk, ACCENT, lw=1.6)
    point = style.dots(chart, color=ACCENT, ms=11)

    def update(coverage: float) -> str:
        step = np.searchsorted(tradeoff.coverage, coverage - 1e-9)
        rule = Rule(tradeoff.lower[step], tradeoff.upper[step])
        view.show(rule)
        point.set_data([tradeoff.coverage[step]], [tradeoff.risk[step]])
        m = curve.evaluate(rule)
        return (
            f"It decides {m.total - m.rn - m.rp:,} of {m.total:,} cases and gets {m.fp + m.fn} of them "
            f"wrong: a risk of {m.risk:.1%}."
        )

    return Explorer(
        figure,
        update,
        "A reject band around 0.5, and the error rate among decided cases against the share decided. It "
        "mostly rises with coverage.",
        coverage=Slider(steps(0.04, 1, 0.02), "Share of cases to decide", 1, percent),
    )
