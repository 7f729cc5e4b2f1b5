"""Check an answer as a tutor would: find the smallest failure, and name the mistake behind it."""

import inspect
from dataclasses import dataclass
from textwrap import shorten
from typing import Any, Literal

from rejectlab.exercises.diagnosis import Trial, diagnose_function, general_advice
from rejectlab.exercises.exercise import Answer, Exercise, find
from rejectlab.exercises.running import is_untouched, plain, run, same, shown

Status = Literal["Correct", "Not yet", "Not attempted"]


@dataclass(frozen=True, repr=False)
class Feedback:
    """A `status`, a `message`, and the failing call as `evidence`. A notebook adds folded hints and the
    solution.
    """

    exercise: Exercise
    status: Status
    message: str
    evidence: str = ""

    def __repr__(self) -> str:
        return f"{self.status}. {self.message}\n{self.evidence}".strip()

    def _repr_markdown_(self) -> str:
        sign = {"Correct": "✓", "Not yet": "✗", "Not attempted": "○"}[self.status]
        parts = [f"**{sign} {self.status}.** {self.message}"]
        if self.evidence:
            parts.append(f"````text\n{self.evidence}\n````")
        folded = {f"Hint {k}": hint for k, hint in enumerate(self.exercise.hints, 1)}
        folded["Worked solution"] = f"{self.exercise.explanation}\n\n```python\n{self.exercise.code}\n```"
        parts += [
            f"<details><summary>{title}</summary>\n\n{text}\n\n</details>" for title, text in folded.items()
        ]
        return "\n\n".join(parts)


def check(number: str, answer: Any) -> Feedback:
    """Check a value, or a function, against the exercise with this number.

    Examples
    --------
    >>> check("1.1", (0.93, 0.95))
    Not yet. Part 1 is wrong. You took the plain mean of the two rates. Weigh each by the size of its class.
    """
    exercise = find(number)
    if is_untouched(answer):
        return Feedback(exercise, "Not attempted", "In a notebook, replace the `...` and run the cell.")
    if exercise.inputs is None:
        return _check_value(exercise, plain(answer))
    if not callable(answer):
        return Feedback(exercise, "Not yet", "Pass the function itself, by its name and without brackets.")
    return _check_function(exercise, answer, list(exercise.inputs()))


def _check_value(exercise: Exercise, answer: Any) -> Feedback:
    given, wanted = _parts(answer), _parts(exercise.solution())
    if len(given) != len(wanted):
        return Feedback(
            exercise, "Not yet", f"You gave {len(given)} value(s), and the exercise asks for {len(wanted)}."
        )
    for k, (part, right) in enumerate(zip(given, wanted, strict=True)):
        if _agrees(part, right):
            continue
        name = f"Part {k + 1}" if len(wanted) > 1 else "Your answer"
        if part is ...:
            return Feedback(exercise, "Not yet", f"{name} is still `...`. Any parts before it are right.")
        known = (why for why, mistake in exercise.mistakes if _agrees(part, _parts(mistake())[k]))
        return Feedback(
            exercise, "Not yet", f"{name} is wrong. {next(known, None) or general_advice(part, right)}"
        )
    return Feedback(exercise, "Correct", "Compare your reasoning with the worked solution.")


def _parts(value: Any) -> list[Any]:
    value = plain(value)
    return list(value) if isinstance(value, tuple | list) else [value]


def _agrees(given: Any, wanted: Any) -> bool:
    """Whether a value is right to three decimals, or to a part in a thousand. Counts must be exact."""
    return same(given, wanted, max(0.00051, abs(wanted) / 1000) if isinstance(wanted, float) else 1e-9)


def _check_function(exercise: Exercise, function: Answer, inputs: list[tuple[Any, ...]]) -> Feedback:
    trials = [Trial(given, run(function, given), run(exercise.solution, given).value) for given in inputs]
    failures = [trial for trial in trials if not trial.passed]
    if not failures:
        return Feedback(exercise, "Correct", f"Your function passed all {len(inputs)} inputs.")

    arguments, outcome, right = failures[0]
    why = diagnose_function(exercise, function, trials)
    names = inspect.signature(exercise.solution).parameters
    lines = [f"{name} = {shown(value)}" for name, value in zip(names, arguments, strict=True)]
    lines += [f"expected: {shown(right)}", f"yours:    {outcome.error or shorten(shown(outcome.value), 300)}"]
    if outcome.printed:
        lines.append(f"it printed: {outcome.printed.strip()[:500]}")
    message = f"{why} It fails {len(failures)} of {len(inputs)} inputs, and this is the smallest."
    return Feedback(exercise, "Not yet", message, "\n".join(lines))
