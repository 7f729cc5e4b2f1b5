"""A progress bar that stays out of sight unless the work runs long."""

import sys
from collections.abc import Iterator
from time import monotonic

QUIET_SECONDS = 2.0


def counting(total: int, title: str) -> Iterator[int]:
    """Yield range(total), drawing a bar on standard error once the quiet time has passed."""
    next_draw, drawn = monotonic() + QUIET_SECONDS, False
    for done in range(1, total + 1):
        yield done - 1
        if monotonic() >= next_draw or (drawn and done == total):
            bar, end = "#" * (20 * done // total), "\n" if done == total else ""
            print(f"\r{title} [{bar:<20}] {done}/{total}", end=end, file=sys.stderr, flush=True)
            next_draw, drawn = monotonic() + 0.2, True
