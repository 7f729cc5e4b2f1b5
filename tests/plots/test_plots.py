"""Each plot draws the right numbers on the axes that it is given."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn.calibration import calibration_curve

import rejectlab as rl
from rejectlab import datasets, plots
from rejectlab.plots.roc import thinned

Y, SCORES = datasets.dozen()
CURVE = rl.roc(Y, SCORES)


@pytest.fixture
def ax():
    return Figure().subplots()


def has_line(ax, points):
    drawn = [line.get_xydata() for line in ax.lines if line.get_visible()]
    return any(xy.shape == np.shape(points) and np.allclose(xy, points) for xy in drawn)


def words(ax):
    return {text.get_text() for text in ax.texts}


def test_roc_shows_the_hull_and_both_tangent_points(ax):
    assert plots.plot_roc(CURVE, rl.Costs(1, 2, 0.4), ax=ax) is ax
    assert has_line(ax, np.divide([(0, 0), (0, 1), (1, 3), (2, 4), (4, 5), (7, 5)], (7, 5)))
    assert has_line(ax, [(1 / 7, 3 / 5)]) and has_line(ax, [(4 / 7, 1)])


def test_scores_show_the_six_outcomes(ax):
    assert plots.plot_scores(CURVE, rl.Rule(0.4, 0.65), ax=ax) is ax
    assert words(ax) == {"TN 3", "RN 3", "FP 1", "FN 1", "RP 1", "TP 3"}


def test_shaded_errors_have_the_area_of_their_rate(ax):
    y_true, scores = datasets.ideal_binormal()
    plots.plot_scores(rl.roc(y_true, scores), rl.Rule(-0.5, 0.2), ax=ax)
    _, negatives, false_alarms, positives, misses = (np.trapezoid(*p.get_xy().T[::-1]) for p in ax.patches)
    assert false_alarms / negatives == pytest.approx(np.mean(scores[y_true == 0] >= 0.2), abs=0.005)
    assert misses / positives == pytest.approx(np.mean(scores[y_true == 1] < -0.5), abs=0.005)


def test_error_rates_follow_the_threshold(ax):
    fpr, fnr = plots.plot_error_rates(CURVE, ax=ax).lines
    below = fpr.get_xdata()[:, None] > SCORES
    assert fpr.get_ydata() == pytest.approx(1 - below[:, Y == 0].mean(axis=1))
    assert fnr.get_ydata() == pytest.approx(below[:, Y == 1].mean(axis=1))


def test_matrix_puts_each_count_in_its_cell(ax):
    plots.plot_confusion_matrix(rl.ConfusionMatrix(tn=1, fp=2, fn=3, tp=4, rn=5, rp=6), ax=ax)
    cells = {
        t.get_text(): tuple(map(int, t.get_position()))[::-1] for t in ax.texts if t.get_text().isdigit()
    }
    assert cells == {"1": (0, 0), "2": (0, 1), "3": (1, 0), "4": (1, 1), "5": (0, 2), "6": (1, 2)}


def test_reliability_matches_scikit_learn(ax):
    loans = datasets.german_credit()
    plots.plot_reliability(rl.roc(loans.y_true, loans.y_score), bins=7, ax=ax)
    shares, means = calibration_curve(loans.y_true, loans.y_score, n_bins=7, strategy="uniform")
    assert all(has_line(ax, [point]) for point in zip(means, shares, strict=True))
    with pytest.raises(ValueError, match="needs probabilities"):
        plots.plot_reliability(rl.roc(Y, SCORES * 2), ax=ax)


def test_a_long_curve_is_thinned_without_changing_its_shape():
    curve = rl.roc(*datasets.binormal(200_000, prevalence=0.02))
    few = thinned(curve)
    assert len(few.fp) < 2000
    assert np.abs(np.interp(curve.fpr + curve.tpr, few.fpr + few.tpr, few.tpr) - curve.tpr).max() < 0.003
