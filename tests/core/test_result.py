import dataclasses
import pickle
import subprocess
import sys

import pytest

import rejectlab as rl
from rejectlab.core.result import html_table

CURVE = rl.roc([0, 0, 1, 0, 1, 1], [1, 2, 3, 4, 5, 6])


@pytest.mark.parametrize(
    ("result", "text"),
    [
        (CURVE, "Roc(points=7, auc=0.8889, prevalence=0.5)"),
        (CURVE.eer(), "Eer(rate=0.3333, threshold=3.5, fpr=0.3333, fnr=0.3333)"),
        (CURVE.evaluate(rl.Rule(2.5, 4.5)), "ConfusionMatrix(tn=2, fp=0, fn=0, tp=2, rn=1, rp=1)"),
        (rl.Costs(fn=25_000, reject=(0.1, 0.25)), "Costs(fp=1, fn=25000, reject=(0.1, 0.25), tp=0, tn=0)"),
        (rl.calibrate(CURVE), "Calibration(steps=3)"),
    ],
)
def test_results_are_frozen_and_show_themselves(result, text):
    assert repr(result) == repr(pickle.loads(pickle.dumps(result))) == text
    assert result._repr_html_().startswith("<table")
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(result, dataclasses.fields(result)[0].name, 0)


def test_text_in_a_table_stays_text():
    assert "<b>" not in html_table(["<b>", "x"], [["<b>", "<b>"]])


def test_importing_loads_only_numpy_and_the_standard_library():
    code = (
        "import sys, numpy; before = set(sys.modules); import rejectlab;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert set(loaded.split()) - {"numpy"} == {"rejectlab"}
