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
    for name, answer in answers.items():
        if US in answers and not np.allclose(answer, answers[US], rtol=0, atol=tolerance):
            raise RuntimeError(f"{name} answers {answer}, and {US} answers {answers[US]}.")

    for round_ in range(9):
        to_beat = min((seconds for name, seconds in best.items() if name != US), default=0)
        if round_ >= 2 and min(best.values()) > 0.005 and (round_ >= 4 or min(best.values()) > 0.05):
            break
        for name, contender in contenders.items():
            hopeless = name != US and best[name] > max(1.5 * to_beat, 0.1 if round_ else 0.5)
            if not hopeless:
                calls = int(0.001 / best[name]) + 1  # enough for the clock to resolve
                best[name] = min(best[name], contender.run(calls)[0])
    return best
