"""Simulated scores have the distribution that they claim, and each student's homework is their own."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.metrics import roc_auc_score

import rejectlab as rl
from rejectlab import datasets


@pytest.mark.parametrize("draw", [datasets.binormal, datasets.ideal_binormal])
def test_two_normals(draw):
    y_true, scores = draw(50_000, 1.5, 0.2)
    assert y_true.mean() == pytest.approx(0.2, abs=0.005)
    assert roc_auc_score(y_true, scores) == pytest.approx(norm.cdf(1.5 / np.sqrt(2)), abs=0.005)


def test_true_probability_is_bayes_rule():
    scores = np.linspace(-3, 3, 7)
    positive, negative = 0.2 * norm.pdf(scores, 0.75), 0.8 * norm.pdf(scores, -0.75)
    assert datasets.true_probability(scores, 1.5, 0.2) == pytest.approx(positive / (positive + negative))


def test_homework_depends_on_the_student_alone():
    one, same, other = map(datasets.homework, ["ab 123", " AB123", "ab124"])
    assert np.array_equal(one.scores["a"], same.scores["a"]) and one.costs == same.costs
    assert not np.array_equal(one.scores["a"], other.scores["a"])


def test_every_homework_has_crossing_curves_and_a_band():
    for welds in map(datasets.homework, range(100)):
        a, b = (rl.roc(welds.y_true, scores) for scores in welds.scores.values())
        lead = [np.interp(fpr, a.fpr, a.tpr) - np.interp(fpr, b.fpr, b.tpr) for fpr in (0.02, 0.5)]
        assert lead[0] * lead[1] < 0
        assert any(rl.optimal_rule(curve, welds.costs, welds.prevalence).rule.has_band for curve in (a, b))


def test_the_marker_gets_each_students_answers(tmp_path):
    roster = tmp_path / "roster.txt"
    roster.write_text("s1001\r\n\r\nS1002 \r\n", encoding="utf-8-sig")
    script = Path(__file__).parents[2] / "scripts" / "homework_answers.py"
    printed = subprocess.run([sys.executable, script, roster], capture_output=True, text=True, check=True)
    for student, block in zip(["s1001", "s1002"], printed.stdout.split("\n\n")[1:], strict=True):
        welds = datasets.homework(student)
        assert f"b: AUC {roc_auc_score(welds.y_true, welds.scores['b']):.3f}" in block
