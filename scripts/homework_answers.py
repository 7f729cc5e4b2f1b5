"""Print the homework's answers for each student in a text file of identifiers, one to a line."""

import argparse
from pathlib import Path

from charset_normalizer import from_bytes

import rejectlab as rl
from rejectlab import datasets

REASONS = """What to look for
  1. A baseline depends on the population, and the line has far fewer faults. Slip: one baseline only.
  2. FPR and FNR carry over to the line, and precision does not. Slip: TPR given as precision.
  3. The curves cross, so AUC cannot settle it. Slip: judging by whether the intervals overlap.
  4. The cheaper model has the higher hull where the slope m touches. Slip: the sample's prevalence.
  5. The band holds the edges between m1 and m2. Slip: the share inspected taken from the sample.
  6. The cross-validated cost, beside no inspector and inspecting all. Caveats: sampling noise, or a
     change in the prevalence, the costs or the kinds of fault. Slip: quoting the fitted cost."""


def answers(student: str) -> str:
    welds = datasets.homework(student)
    y, costs, p = welds.y_true, welds.costs, welds.prevalence
    half = rl.Rule(0.5).evaluate(y, welds.scores["a"])
    m1, m2 = costs.slopes(p)
    lines = [
        f"1. {len(y)} welds, {y.mean():.3f} faulty; always pass {1 - y.mean():.3f}, on the line {1 - p:.3f}",
        f"2. {half}; FPR {half.fpr:.3f}, FNR {half.fnr:.3f}",
        f"2. precision {half.precision:.3f}, on the line {half.at_prevalence(p).precision:.3f}",
        f"3. p-value {rl.compare_auc(y, *welds.scores.values()).p_value:.3g}",
        f"4. m {costs.slope(p):.3f}",
        f"5. m1 {m1:.3f}, m2 {m2:.3f}, break-even {costs.break_even_reject:.3f}",
    ]
    for name, scores in welds.scores.items():
        curve = rl.roc(y, scores)
        auc, best, held_out = (
            curve.auc_interval(),
            rl.optimal_rule(curve, costs, p),
            rl.cross_validate(curve, costs, p),
        )
        band = f"band {best.rule.lower:.3f} to {best.rule.upper:.3f}"
        lines += [
            f"3. {name}: AUC {auc.estimate:.3f}, from {auc.low:.3f} to {auc.high:.3f}",
            f"4. {name}: threshold {best.rule_without_reject.lower:.3f}, cost {best.cost_without_reject:.3f}",
            f"5. {name}: {band}, cost {best.cost:.3f}, inspected {best.matrix.reject_rate:.3f}",
            f"6. {name}: cost {held_out.cost:.3f}, without the inspector {held_out.cost_without_reject:.3f}",
        ]
    return "\n  ".join([repr(welds), *sorted(lines, key=lambda line: line[0])])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("roster", type=Path)
    roster = str(from_bytes(parser.parse_args().roster.read_bytes()).best())
    print(REASONS, *(answers(line) for line in roster.splitlines() if line.strip()), sep="\n\n")
