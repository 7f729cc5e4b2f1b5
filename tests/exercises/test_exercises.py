"""Every exercise accepts its solution, and gives each known mistake its own diagnosis."""

import re
from pathlib import Path

import numpy as np
import pytest

import rejectlab as rl
from rejectlab import datasets
from rejectlab.exercises import check
from rejectlab.exercises.exercise import find
from rejectlab.notebooks import exercise_cells

CELLS = exercise_cells()


def run_cell(source):
    *body, call = source.splitlines()
    namespace = {"np": np, "rl": rl, "datasets": datasets, "check": check}
    exec("\n".join(body), namespace)
    return eval(call, namespace)


def test_every_chapter_has_three_exercises():
    assert {f"{chapter}.{k}" for chapter in range(1, 13) for k in (1, 2, 3)} <= set(CELLS)


@pytest.mark.parametrize("number", CELLS)
def test_untouched_cell_is_not_attempted(number):
    assert run_cell(CELLS[number]).status == "Not attempted"


@pytest.mark.parametrize("number", CELLS)
def test_printed_solution_passes(number):
    assert run_cell(f"{find(number).code}\n{CELLS[number].splitlines()[-1]}").status == "Correct"


@pytest.mark.parametrize("number", CELLS)
def test_each_mistake_gets_its_own_diagnosis(number):
    exercise = find(number)
    assert len({why for why, _ in exercise.mistakes}) >= 2
    for why, mistake in exercise.mistakes:
        answer = mistake if exercise.inputs else mistake()
        if isinstance(answer, tuple):
            parts = zip(answer, exercise.solution(), strict=True)
            answer = tuple(right if part is ... else part for part, right in parts)
        feedback = check(number, answer)
        assert feedback.status == "Not yet"
        assert why in feedback.message


WRONG_ANSWERS = re.findall(
    r"^## ([\d.]+): (.*)\n((?:.+\n)+)",
    Path(__file__).with_name("wrong_answers.txt").read_text(encoding="utf-8"),
    re.MULTILINE,
)


@pytest.mark.parametrize(("number", "words", "source"), WRONG_ANSWERS, ids=[row[0] for row in WRONG_ANSWERS])
def test_mistakes_are_recognised_however_they_are_written(number, words, source):
    assert words in run_cell(source + CELLS[number].splitlines()[-1]).message
