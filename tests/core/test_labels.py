import numpy as np
import pandas as pd
import polars as pl
import pytest

import rejectlab as rl

SCORES, WORDS = [2, 3, 4, 5], ["sound", "broken", "sound", "broken"]


@pytest.mark.parametrize(
    "y",
    [
        [0, 1, 0, 1],
        [-1, 1, -1, 1],
        [0.0, 1.0, 0.0, 1.0],
        [False, True, False, True],
        np.array([0, 1, 0, 1], np.uint8),
        pd.Series([False, True, False, True], dtype="boolean"),
        pl.Series([False, True, False, True]),
    ],
)
def test_one_is_positive_by_default(y):
    assert rl.auc(y, SCORES) == 0.75
    assert rl.auc(y, SCORES, pos_label=y[0]) == 0.25


@pytest.mark.parametrize("repeats", [1, 3000])
@pytest.mark.parametrize(
    "container",
    [
        list,
        np.array,
        lambda words: np.array(words, ">U9"),
        lambda words: np.repeat(words, 2)[::2],
        lambda words: np.array(words, np.dtypes.StringDType()),
        pd.Series,
        lambda words: pd.Series(words, dtype="category"),
        lambda words: pd.Series(words, dtype="string"),
        pl.Series,
        lambda words: pl.Series(words, dtype=pl.Categorical),
        lambda words: pl.Series(words, dtype=pl.Enum(["sound", "broken"])),
    ],
)
def test_text_labels_follow_pos_label_not_the_alphabet(container, repeats):
    assert rl.auc(container(WORDS * repeats), SCORES * repeats, pos_label="broken") == 0.75
    assert rl.auc(container(WORDS * repeats), SCORES * repeats, pos_label="sound") == 0.25


@pytest.mark.parametrize("y", [WORDS, [1, 2, 1, 2], [0, -1, 0, -1], ["0", "1", "0", "1"]])
def test_other_labels_need_pos_label(y):
    with pytest.raises(ValueError, match=f"labels {y[0]!r} and {y[1]!r}.*pos_label="):
        rl.auc(y, SCORES)


@pytest.mark.parametrize(
    ("y", "pos_label"),
    [(WORDS, "Broken"), (np.array(WORDS), "brokenness"), (np.array(WORDS), 1), ([0, 1, 0, 1], "1")],
)
def test_pos_label_must_be_a_label(y, pos_label):
    with pytest.raises(ValueError, match="not among the labels"):
        rl.auc(y, SCORES, pos_label=pos_label)


@pytest.mark.parametrize("odd", ["sounD", "Sound", "sounds", "soun", "brokem", "sõund"])
def test_one_slightly_different_label_among_thousands_is_found(odd):
    y = np.array([*WORDS * 3000, odd])
    with pytest.raises(ValueError, match=r"y_true\[12000\].*third label"):
        rl.auc(y, np.arange(len(y)), pos_label="broken")


@pytest.mark.parametrize(
    ("y", "pos_label"),
    [
        ([1, np.nan, 1, np.nan], None),
        ([0, np.nan, 1, 1], None),
        (["a", np.nan, "a", np.nan], "a"),
        (["a", None, "a", None], "a"),
        (np.array(["a", "", "a", ""]), "a"),
        (pd.Series([True, None, False, True], dtype="boolean"), None),
        (pd.Series(["a", None, "a", "b"], dtype="string"), "a"),
        (pd.Series(["a", None, "a", None], dtype="category"), "a"),
        (pl.Series([1, None, 0, 1]), None),
        (pl.Series(["a", None, "a", None]), "a"),
    ],
)
def test_a_missing_label_is_never_taken_for_a_class(y, pos_label):
    with pytest.raises(ValueError, match=r"y_true\[1\] is missing"):
        rl.auc(y, SCORES, pos_label=pos_label)
