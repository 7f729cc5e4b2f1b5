"""Say what probably went wrong: a mistake that the exercise knows, or else a common slip."""

from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from rejectlab.exercises.exercise import Answer, Exercise
from rejectlab.exercises.running import Outcome, run, same

_ERRORS = {
    "ZeroDivisionError": "On this input, something that you divide by is 0.",
    "truth value of an array": "Bracket each comparison, and join them with `&` or `|`, not `and`.",
    "'OptimalRule' object has no attribute": "The rule itself is the result's `.rule`.",
}


class Trial(NamedTuple):
    """One input, what the student's function did with it, and the right answer."""

    arguments: tuple[Any, ...]
    outcome: Outcome
    right: Any

    @property
    def passed(self) -> bool:
        return same(self.outcome.value, self.right)


def diagnose_function(exercise: Exercise, function: Answer, trials: list[Trial]) -> str:
    """Explain the first trial that failed."""
    _, outcome, right = next(trial for trial in trials if not trial.passed)
    if outcome.value is None and not outcome.error:
        if any(trial.outcome.value is not None for trial in trials):
            return "On this input your function ends without reaching a `return`."
        return "Your function gave back nothing. Does it end with `return`?"
    if all(same(run(function, tuple(map(_as_flags, t.arguments))).value, t.right) for t in trials):
        return "Labels are the integers 0 and 1, so `~y` and `x[y]` do not do what you mean. Write `y == 1`."

    closest = max(exercise.mistakes, key=lambda known: _overlap(known[1], trials))
    why = closest[0] if _overlap(closest[1], trials) >= 0.7 else ""
    if outcome.error:
        why = why or next((advice for sign, advice in _ERRORS.items() if sign in outcome.error), "")
        return f"Your function raised an error. {why}".strip()
    if not why and isinstance(right, list | tuple):
        length = len(outcome.value) if isinstance(outcome.value, list | tuple) else 1
        why = (
            f"It should give {len(right)} values here, and it gives {length}." if length != len(right) else ""
        )
    return why or "Work through the input below by hand, then through your code."


def _as_flags(argument: Any) -> Any:
    return (
        argument.astype(bool) if isinstance(argument, np.ndarray) and argument.dtype.kind == "i" else argument
    )


def _overlap(mistake: Answer, trials: list[Trial]) -> float:
    """Of the inputs on which the student or this mistake is wrong, the share on which they agree."""
    pairs = [(trial, run(mistake, trial.arguments).value) for trial in trials if not trial.outcome.error]
    agree = [same(t.outcome.value, value) for t, value in pairs if not (t.passed and same(value, t.right))]
    return sum(agree) / max(len(agree), 1)


def general_advice(given: Any, right: Any) -> str:
    """Explain a wrong value that matches no known mistake."""
    if isinstance(right, str):
        return "Give one of the exercise's options, in quotes."
    if not isinstance(given, Real):
        return f"It should be a number, and it is of the type `{type(given).__name__}`."
    if isinstance(right, int):
        return "Try a hint." if float(given).is_integer() else "It should be a whole number."
    if abs(right) <= 1 and same(given / 100, right, 0.0051):
        return "Give a share, such as 0.25, not a percentage."
    if same(given, right, 0.0051):
        return "It is close. Keep at least three decimals."
    if 0 < right < 1 and same(1 - given, right, 0.001):
        return "That is one minus the answer."
    if abs(float(given)) > 4 * max(abs(right), 0.5):
        return "It is much too large. Is it a count or a total, where a share or a mean was asked for?"
    return "It is not a mistake that this checker knows. Try a hint."
