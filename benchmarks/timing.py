"""Time several ways of doing one job, in turn, once their answers agree."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

import numpy as np

US = "rejectlab"


@dataclass
class Contender:
    """`call` is timed. `answer` turns its result into figures to compare, off the clock."""

    call: Callable
    answer: Callable = float

    def run(self, calls):
        """Return the seconds a call, and the last result."""
        start = perf_counter()
        for _ in range(calls):
            result = self.call()
        return (perf_counter() - start) / calls, result


def race(contenders, tolerance=1e-9):
    """Return each contender's best time. Raise if an answer differs from ours."""
    best, answers = {}, {}
    for name, contender in contenders.items():
        best[name], result = contender.run(1)
        answers[name] = contender.answer(result)
        del result
    for name, answer in answers.items():
        if not np.allclose(answer, answers[US], rtol=0, atol=tolerance):
            raise RuntimeError(f"{name} answers {answer}, and {US} answers {answers[US]}.")

    for round_ in range(1, 10):
        for name, contender in contenders.items():
            if round_ < runs_for(best[name]):
                calls = int(0.001 / best[name]) + 1  # enough for the clock to resolve
                best[name] = min(best[name], contender.run(calls)[0])
    return best


def runs_for(seconds):
    """Slow calls are steadier, and get fewer runs."""
    return 10 if seconds < 0.005 else 5 if seconds < 0.05 else 3 if seconds < 0.4 else 2 if seconds < 2 else 1
