"""What an exercise is: one solution, hints, and the mistakes that students make."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from typing import Any

Answer = Callable[..., Any]
Inputs = Callable[[], Iterable[tuple[Any, ...]]]


@dataclass(frozen=True)
class Exercise:
    """A function to write, tried on `inputs` from small to large, or else a value to work out.

    The solution's docstring is the worked explanation. `mistakes` pairs each diagnosis with a
    function that makes that mistake. In a value with several parts, `...` is a part it leaves alone.
    """

    solution: Answer
    hints: list[str]
    mistakes: list[tuple[str, Answer]]
    inputs: Inputs | None

    @property
    def explanation(self) -> str:
        """Why the solution is right."""
        return inspect.getdoc(self.solution) or ""

    @property
    def code(self) -> str:
        """The solution as a student would type it into the exercise's cell."""
        lines = inspect.getsource(self.solution).splitlines()
        function = ast.parse("\n".join(lines)).body[0]
        assert isinstance(function, ast.FunctionDef)
        body = lines[function.body[0].end_lineno :]
        if self.inputs is None:
            return textwrap.dedent("\n".join(body)).replace("return ", "answer = ")
        return "\n".join([f"def {function.name}({', '.join(arg.arg for arg in function.args.args)}):", *body])


_EXERCISES: dict[str, Exercise] = {}


def exercise(
    number: str, *, hints: list[str], mistakes: list[tuple[str, Answer]], inputs: Inputs | None = None
) -> Callable[[Answer], Answer]:
    """Register the decorated function as the solution of an exercise."""

    def register(solution: Answer) -> Answer:
        _EXERCISES[number] = Exercise(solution, hints, mistakes, inputs)
        return solution

    return register


def find(number: str) -> Exercise:
    """Return the exercise with a number such as "3.2"."""
    with suppress(ModuleNotFoundError):
        import_module(f"rejectlab.exercises.chapters.chapter_{number.partition('.')[0]:0>2}")
    if number not in _EXERCISES:
        raise ValueError(f"There is no exercise {number!r}. Pass the number in its heading, such as '3.2'.")
    return _EXERCISES[number]
