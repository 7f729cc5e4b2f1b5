"""The prevalence changes after the rule was fitted."""

from rejectlab.core.costs import Costs
from rejectlab.core.optimal import optimal_rule
from rejectlab.core.roc import Roc
from rejectlab.explore.explorer import Explorer, Slider
from rejectlab.explore.figures.common import band_in_words, percent
from rejectlab.plots import style
from rejectlab.plots.bars import BarView, cost_parts
from rejectlab.plots.scores import ScoreView

PREVALENCES = [0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]


def shift_explorer(curve: Roc, costs: Costs) -> Explorer:
    """Compare the rule fitted at the curve's own prevalence with the rule for another."""
    old, (figure, (left, right)) = optimal_rule(curve, costs), style.panels()
    view = ScoreView(left, curve, "The rule for this prevalence")
    longest = 1.1 * max(old.matrix.cost(costs, p) for p in PREVALENCES)
    bars = BarView(right, "Cost at this prevalence", "Mean cost a case", 2, longest)

    def update(prevalence: float) -> str:
        new, stale = optimal_rule(curve, costs, prevalence), old.matrix.at_prevalence(prevalence)
        view.show(new.rule)
        bars.show(0, f"Old rule, left alone: {stale.cost(costs):.2f}", cost_parts(stale, costs))
        bars.show(1, f"Rule for this prevalence: {new.cost:.2f}", cost_parts(new.matrix, costs))
        return (
            f"Cheapest now: {band_in_words(new.rule)}. The old rule costs "
            f"{stale.cost(costs) / new.cost - 1:.0%} more."
        )

    return Explorer(
        figure,
        update,
        "The best reject band for a prevalence, and its cost beside that of the rule fitted at the old "
        "prevalence.",
        prevalence=Slider(PREVALENCES, "Prevalence in use", curve.prevalence, percent),
    )
