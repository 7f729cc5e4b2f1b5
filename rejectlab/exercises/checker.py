"""Check an answer as a tutor would: find the smallest failure, and name the mistake behind it."""

import inspect
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal

from rejectlab.exercises.exercise import Answer, Exercise, find
from rejectlab.exercises.running import Outcome, is_untouched, plain, run, same, shown

THREE_DECIMALS = 0.00051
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
        if same(part, right, THREE_DECIMALS):
            continue
        name = f"Part {k + 1}" if len(wanted) > 1 else "Your answer"
        if part is ...:
            return Feedback(exercise, "Not yet", f"{name} is still `...`. Any parts before it are right.")
        known = (
            why for why, mistake in exercise.mistakes if same(part, _parts(mistake())[k], THREE_DECIMALS)
        )
        return Feedback(
            exercise, "Not yet", f"{name} is wrong. {next(known, None) or _general_advice(part, right)}"
        )
    return Feedback(exercise, "Correct", "Compare your reasoning with the worked solution.")


def _parts(value: Any) -> list[Any]:
    value = plain(value)
    return list(value) if isinstance(value, tuple | list) else [value]


def _general_advice(given: Any, right: Any) -> str:
    if isinstance(right, str):
        return "Give one of the exercise's options, in quotes."
    if not isinstance(given, Real):
        return f"It should be a number, and it is of the type `{type(given).__name__}`."
    if abs(right) <= 1 and same(given / 100, right, 0.0051):
        return "Give a share, such as 0.25, not a percentage."
    if isinstance(right, float) and same(given, right, 0.0051):
        return "It is close. Keep at least three decimals."
    return "It is not a mistake that this checker knows. Try a hint."


def _check_function(exercise: Exercise, function: Answer, inputs: list[tuple[Any, ...]]) -> Feedback:
    trials = [
        (arguments, run(function, arguments), run(exercise.solution, arguments).value) for arguments in inputs
    ]
    failures = [trial for trial in trials if not same(trial[1].value, trial[2])]
    if not failures:
        return Feedback(exercise, "Correct", f"Your function passed all {len(inputs)} inputs.")

    arguments, outcome, right = failures[0]
    why = _likely_mistake(exercise, trials) or "Work through the input below by hand, then through your code."
    if outcome.error:
        why = f"Your function raised an error. {why}"
    elif outcome.value is None:
        why = "Your function gave back nothing. Does it end with `return`?"
    names = inspect.signature(exercise.solution).parameters
    lines = [f"{name} = {shown(value)}" for name, value in zip(names, arguments, strict=True)]
    lines += [f"expected: {shown(right)}", f"yours:    {outcome.error or shown(outcome.value)}"]
    if outcome.printed:
        lines.append(f"it printed: {outcome.printed.strip()[:500]}")
    message = f"{why} It fails {len(failures)} of {len(inputs)} inputs, and this is the smallest."
    return Feedback(exercise, "Not yet", message, "\n".join(lines))


def _likely_mistake(exercise: Exercise, trials: list[tuple[tuple[Any, ...], Outcome, Any]]) -> str:
    """Name the known mistake whose wrong answers overlap most with the student's, if they mostly do."""

    def overlap(known: tuple[str, Answer]) -> float:
        shared = either = 0
        for arguments, outcome, right in trials:
            mistaken = run(known[1], arguments).value
            if not outcome.error and not (same(outcome.value, right) and same(mistaken, right)):
                either += 1
                shared += same(outcome.value, mistaken)
        return shared / max(either, 1)

    closest = max(exercise.mistakes, key=overlap)
    return closest[0] if overlap(closest) >= 0.7 else ""
