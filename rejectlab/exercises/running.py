"""Run a student's function safely, and compare what it gives with an answer."""

import copy
import dis
import io
import math
import traceback
import warnings
from contextlib import redirect_stdout
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from rejectlab.exercises.exercise import Answer


@dataclass(frozen=True)
class Outcome:
    """What one call returned or raised, and what it printed."""

    value: Any = None
    error: str = ""
    printed: str = ""


def run(function: Answer, arguments: tuple[Any, ...]) -> Outcome:
    """Call the function on its own copy of the arguments."""
    with redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings(action="ignore"):
        try:
            return Outcome(plain(function(*copy.deepcopy(arguments))), printed=printed.getvalue())
        except Exception as error:
            return Outcome(error=_in_their_terms(error), printed=printed.getvalue())


def _in_their_terms(error: Exception) -> str:
    """Describe an exception by the student's own line, without the checker's frames or a library's."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    summary = f"{type(error).__name__}: {error}"
    if not frames:
        return f"{summary}\nKeep the arguments that the exercise gave the function."
    theirs = [frame for frame in frames if frame.filename == frames[0].filename][-1]
    return f"{summary}\nat line {theirs.lineno}, in {theirs.name}:  {theirs.line}"


def is_untouched(answer: object) -> bool:
    """Whether this is still `...`, or a function whose body does nothing."""
    if isinstance(answer, tuple):
        return all(part is ... for part in answer)
    if not hasattr(answer, "__code__"):
        return answer is ...
    return _instructions(answer) in (_instructions(lambda: None), _instructions(lambda: ...))


def _instructions(function: Any) -> list[tuple[str, object]]:
    return [(step.opname, step.argval) for step in dis.get_instructions(function) if step.opname != "NOP"]


def plain(value: Any) -> Any:
    """Turn NumPy values, and iterators such as zip, into ordinary Python ones."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, tuple):
        return tuple(map(plain, value))
    return list(map(plain, value)) if isinstance(value, list) or hasattr(value, "__next__") else value


def same(given: Any, wanted: Any, tolerance: float = 1e-9) -> bool:
    """Compare numbers, words and nested sequences. Lists and tuples count as the same thing."""
    if isinstance(wanted, list | tuple):
        fits = isinstance(given, list | tuple) and len(given) == len(wanted)
        return fits and all(same(a, b, tolerance) for a, b in zip(given, wanted, strict=True))
    if isinstance(wanted, str):
        return isinstance(given, str) and _words(given) == _words(wanted)
    if isinstance(given, Real) and isinstance(wanted, Real):
        return math.isclose(given, wanted, abs_tol=tolerance) or (math.isnan(given) and math.isnan(wanted))
    return False


def _words(text: str) -> list[str]:
    return text.casefold().replace("_", " ").replace("-", "").split()


def shown(value: Any) -> str:
    """Write a value as a student could paste it back, with floats shortened."""
    value = plain(value)
    if isinstance(value, list | tuple):
        inside = ", ".join(map(shown, value))
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    return f"{value:.6g}" if isinstance(value, float) else repr(value)
