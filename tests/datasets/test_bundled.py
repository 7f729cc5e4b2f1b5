import csv

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_score
from sklearn.neural_network import MLPClassifier

from rejectlab.datasets.bundled import BUNDLED, breast_cancer, mammography, mammography_features, spam

MODELS = ["logistic", "forest", "naive_bayes"]
NEGATIVES_AND_POSITIVES = {
    "mammography": [427, 403],
    "german_credit": [700, 300],
    "spam": [2788, 1813],
    "breast_cancer": [357, 212],
    "thyroid": [3012, 151],
}
# The upper ends would catch scores taken from the training rows.
AUC_RANGES = {
    "mammography": (0.80, 0.89),
    "german_credit": (0.70, 0.82),
    "spam": (0.92, 0.99),
    "breast_cancer": (0.97, 0.997),
    "thyroid": (0.85, 0.997),
}


@pytest.mark.parametrize("name", NEGATIVES_AND_POSITIVES)
def test_class_counts_are_the_published_ones(name):
    data = BUNDLED[name]()
    assert data.name == name
    assert np.bincount(data.y_true).tolist() == NEGATIVES_AND_POSITIVES[name]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("name", BUNDLED)
def test_scores_are_probabilities_with_a_plausible_auc(name, model):
    data = BUNDLED[name]()
    score = data.scores[model]
    lowest, highest = AUC_RANGES[name]
    assert 0 <= score.min() < score.max() <= 1
    assert lowest < roc_auc_score(data.y_true, score) < highest


@pytest.mark.parametrize("name", BUNDLED)
def test_the_file_at_path_holds_the_same_numbers(name):
    data = BUNDLED[name]()
    with data.path.open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert list(rows[0]) == ["label", *data.scores]
    assert [int(row["label"]) for row in rows] == data.y_true.tolist()
    assert [float(row["logistic"]) for row in rows] == data.y_score.tolist()
    for column, score in data.scores.items():
        assert [float(row[column]) for row in rows] == score.tolist()


def test_breast_cancer_reverses_the_coding_of_scikit_learn():
    original = load_breast_cancer()
    assert np.array_equal(breast_cancer().y_true, original.target_names[original.target] == "malignant")


def test_birads_is_on_its_scale_and_a_higher_grade_is_more_often_malignant():
    data = mammography()
    birads = data.scores["birads"]
    assert np.unique(birads).tolist() == [2, 3, 4, 5]
    assert np.all(np.diff([data.y_true[birads == grade].mean() for grade in (2, 3, 4, 5)]) > 0)


def test_naive_bayes_keeps_apart_the_scores_that_rounding_would_tie():
    score = spam().scores["naive_bayes"]
    assert len(np.unique(score)) > 2 * len(np.unique(score.round(4)))


def test_changing_loaded_data_leaves_the_next_load_alone():
    mammography().y_score[:] = -1
    assert mammography().y_score.min() >= 0


def test_mammography_features_are_scaled_one_hot_and_in_the_order_of_the_scores():
    features, y_true = mammography_features()
    assert features.shape == (830, 11)
    assert (features.min(), features.max()) == (0, 1)
    assert np.all(features[:, 2:6].sum(axis=1) == 1)
    assert np.all(features[:, 6:].sum(axis=1) == 1)
    assert np.array_equal(y_true, mammography().y_true)


def test_a_perceptron_learns_from_the_mammography_features_as_they_are():
    perceptron = MLPClassifier((4,), learning_rate_init=0.02, max_iter=500, random_state=0)
    assert cross_val_score(perceptron, *mammography_features(), cv=3, scoring="roc_auc").mean() > 0.83
