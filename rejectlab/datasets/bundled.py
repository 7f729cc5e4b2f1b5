"""Labels and held-out scores for five public data sets. book/credits.md says where they come from."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_DATA = Path(__file__).parent / "data"


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """The true classes of some cases, and the scores that several models gave them.

    Attributes
    ----------
    name : str
        The data set's key in ``BUNDLED``.
    y_true : ndarray of int
        1 for a positive case, 0 for a negative one.
    scores : dict of str to ndarray of float
        Higher means more likely positive. ``"logistic"``, ``"forest"`` and ``"naive_bayes"`` are
        probabilities from stratified 10-fold cross-validation: no model scored a row it was trained on.
    positive : str
        What the positive class is called.
    negative : str
        What the negative class is called.
    credit : str
        The source and its licence, in one line.
    path : Path
        The CSV file, with the column ``label`` and one column for each score.
    """

    name: str
    y_true: NDArray[np.int64]
    scores: dict[str, NDArray[np.float64]]
    positive: str
    negative: str
    credit: str
    path: Path

    @property
    def y_score(self) -> NDArray[np.float64]:
        """The scores of the logistic regression."""
        return self.scores["logistic"]

    def __repr__(self) -> str:
        negatives, positives = np.bincount(self.y_true, minlength=2)
        counts = f"{positives} {self.positive}, {negatives} {self.negative}"
        return f"<Dataset {self.name}: {counts}; scores: {', '.join(self.scores)}>"


def _read_columns(path: Path) -> dict[str, NDArray[np.float64]]:
    header, *rows = path.read_text(encoding="utf-8").splitlines()
    return dict(zip(header.split(","), np.loadtxt(rows, delimiter=",").T.copy(), strict=True))


def _load(name: str, *, positive: str, negative: str, source: str, doi: str) -> Dataset:
    path = _DATA / f"{name}.csv"
    scores = _read_columns(path)
    y_true = scores.pop("label").astype(np.int64)
    credit = f"Derived from {source}, UCI Machine Learning Repository, https://doi.org/{doi}, CC BY 4.0."
    return Dataset(name, y_true, scores, positive, negative, credit, path)


def mammography() -> Dataset:
    """Load 830 masses seen on mammograms, about half of them malignant.

    The extra score ``"birads"`` is the physicians' grade, from 2 to 5. It is full of ties, is not a
    probability, and was not an input of the models.

    Examples
    --------
    >>> mammography()
    <Dataset mammography: 403 malignant, 427 benign; scores: logistic, forest, naive_bayes, birads>
    """
    return _load(
        "mammography",
        positive="malignant",
        negative="benign",
        source="Mammographic Mass (Elter, 2007)",
        doi="10.24432/C53K6Z",
    )


def german_credit() -> Dataset:
    """Load 1,000 borrowers, 300 of them bad risks.

    The data come with costs: 5 for a false negative (a bad risk taken for good), 1 for a false positive.
    Bad risks are oversampled, so 30% is not a bank's prevalence.
    """
    return _load(
        "german_credit",
        positive="bad risk",
        negative="good risk",
        source="Statlog German Credit Data (Hofmann, 1994)",
        doi="10.24432/C5NC77",
    )


def spam() -> Dataset:
    """Load 4,601 emails, 1,813 of them spam."""
    return _load(
        "spam",
        positive="spam",
        negative="real mail",
        source="Spambase (Hopkins, Reeber, Forman and Suermondt, 1999)",
        doi="10.24432/C53G6X",
    )


def breast_cancer() -> Dataset:
    """Load 569 breast tumours, 212 of them malignant. The classes are nearly separable.

    Malignant is 1 here; scikit-learn's copy of the data codes it as 0.
    """
    return _load(
        "breast_cancer",
        positive="malignant",
        negative="benign",
        source="Breast Cancer Wisconsin, Diagnostic (Wolberg, Mangasarian, Street and Street, 1993)",
        doi="10.24432/C5DW2B",
    )


def thyroid() -> Dataset:
    """Load 3,163 patient records, 151 of them hypothyroid: a rare positive class."""
    return _load(
        "thyroid",
        positive="hypothyroid",
        negative="not hypothyroid",
        source="Thyroid Disease (Quinlan, 1986)",
        doi="10.24432/C5D010",
    )


def mammography_features() -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Load the attributes behind `mammography`, in the same order, to train a model of your own.

    Returns
    -------
    X : ndarray of float, shape (830, 11)
        Age in centuries, density from 0 (high) to 1 (fat-containing), then shape (4 columns) and
        margin (5 columns) one-hot. Every value is between 0 and 1. The scales are fixed, not
        estimated from the data, so nothing leaks from a test set into a training set.
    y : ndarray of int, shape (830,)
        1 for malignant, 0 for benign.

    Examples
    --------
    >>> X, y = mammography_features()
    >>> X.shape, int(y.sum())
    ((830, 11), 403)
    """
    columns = _read_columns(_DATA / "mammography_features.csv")
    one_hot = [columns[name][:, None] == np.unique(columns[name]) for name in ("shape", "margin")]
    features = np.column_stack([columns["age"] / 100, (columns["density"] - 1) / 3, *one_hot])
    return features, columns["label"].astype(np.int64)


BUNDLED: dict[str, Callable[[], Dataset]] = {
    load.__name__: load for load in (mammography, german_credit, spam, breast_cancer, thyroid)
}
