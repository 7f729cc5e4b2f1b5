"""Boil the grid of timings down to Markdown tables that a person can read."""

from dataclasses import dataclass
from statistics import median

from samples import Sample
from timing import US


@dataclass
class Cell:
    """The best seconds of each contender, for one job on one sample."""

    job: str
    sample: Sample
    times: dict

    @property
    def fastest_peer(self):
        return min((name for name in self.times if name != US), key=self.times.get)

    def speed_up(self, peer=None):
        return self.times[peer or self.fastest_peer] / self.times[US]

    @property
    def group(self):
        if self.sample.n < 10**4:
            return "100 scores"
        if self.sample.weighted or self.sample.score_kind == "tied":
            return "Weighted" if self.sample.weighted else "Tied"
        return "Text labels" if self.sample.label_kind == "text" else "Continuous"

    def __str__(self):
        times = ", ".join(
            f"{name} {duration(t)}" for name, t in sorted(self.times.items(), key=lambda x: x[1])
        )
        return f"{self.speed_up():5.1f}×  {self.job}; {self.sample}: {times}"


def duration(seconds):
    unit, scale = ("s", 1) if seconds >= 0.9995 else ("ms", 1e3) if seconds >= 0.0009995 else ("µs", 1e6)
    return f"{seconds * scale:.3g} {unit}"


def table(header, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows]) + "\n"


def spread(cells, target=None, peer=None):
    """Return the worst speed-up, in bold if it misses the target, and the median in brackets."""
    ratios = [cell.speed_up(peer) for cell in cells if peer is None or peer in cell.times]
    if not ratios:
        return "–"
    worst = f"{min(ratios):.2f}" if min(ratios) < 2 else f"{min(ratios):.1f}"
    return f"{f'**{worst}**' if target and min(ratios) < target else worst} ({median(ratios):.1f})"


def summary(cells, targets):
    """Return the continuous samples by size, and the other groups against the best peer and scikit-learn."""
    sizes = sorted({cell.sample.n for cell in cells if cell.group == "Continuous"})
    groups = ["Text labels", "Tied", "Weighted", "100 scores"]
    by_size, against_best, against_sklearn = [], [], []
    for job in dict.fromkeys(cell.job for cell in cells):
        own, target = [cell for cell in cells if cell.job == job], targets[job]
        if plain := [cell for cell in own if cell.group == "Continuous"]:
            worst = min(plain, key=Cell.speed_up)
            columns = [spread([cell for cell in plain if cell.sample.n == n], target) for n in sizes]
            where = f"{worst.sample}: {duration(worst.times[US])}; {worst.fastest_peer} "
            where += duration(worst.times[worst.fastest_peer])
            by_size.append([job, f"{target}×" if target else "–", *columns, where])
        parts = [[cell for cell in own if cell.group == group] for group in groups]
        against_best.append([job, spread(parts[0], target or 1), *(spread(part, 1) for part in parts[1:])])
        if any("scikit-learn" in cell.times for cell in own):
            against_sklearn.append([job, *(spread(part, 2, "scikit-learn") for part in parts)])
    return "\n".join(
        [
            table(["Continuous scores", "Target", *(f"{n:,}" for n in sizes), "Worst cell"], by_size),
            table(["Against the fastest peer", *groups], against_best),
            table(["Against scikit-learn", *groups], against_sklearn),
        ]
    )
