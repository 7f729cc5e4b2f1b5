"""Long arrays of text labels take a shortcut, which must agree with comparing whole words."""

import numpy as np
import pytest

import rejectlab as rl

RNG = np.random.default_rng(0)
POSITIVE, SCORES = RNG.random(4000) < 0.3, RNG.random(4000)


@pytest.mark.parametrize("pair", [("spam", "ham"), ("ill", "illness"), ("class 1", "class 0"), ("是", "否")])
@pytest.mark.parametrize("rows", [slice(None), slice(None, None, -2)])
@pytest.mark.parametrize("byte_order", "<>")
def test_text_is_the_same_as_booleans(pair, rows, byte_order):
    labels = np.where(POSITIVE, *pair).astype(f"{byte_order}U8")
    assert rl.auc(labels[rows], SCORES[rows], pos_label=pair[0]) == rl.auc(POSITIVE[rows], SCORES[rows])


@pytest.mark.parametrize("third", ["spa", "hat", ""])
def test_one_stray_label_is_found(third):
    labels = np.where(POSITIVE, "spam", "ham")
    labels[1234] = third
    with pytest.raises(ValueError, match=r"y_true\[1234\]"):
        rl.auc(labels, SCORES, pos_label="spam")


def test_a_longer_pos_label_is_not_cut_to_fit():
    with pytest.raises(ValueError, match="not among the labels"):
        rl.auc(np.where(POSITIVE, "spam", "ham"), SCORES, pos_label="spammer")
