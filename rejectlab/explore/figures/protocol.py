"""What rejecting gained on the test set of each of many splits."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from rejectlab.explore.explorer import Explorer, Slider
from rejectlab.plots import style
from rejectlab.plots.style import ACCENT, MUTED, SECOND


def protocol_explorer(gains: Mapping[str, ArrayLike]) -> Explorer:
    """Show each split's gain in utility from rejecting, sorted, for each cost row."""
    ordered = {row: np.sort(np.asarray(values, float)) for row, values in gains.items()}
    everything, (figure, (ax,)) = np.array(list(ordered.values())), style.panels(1)
    splits = everything.shape[1]
    limits = (1.1 * everything.min() - 5, 1.05 * everything.max())
    style.frame(
        ax, "Utility gained by rejecting", "Splits, from worst to best", xlim=(0, splits), ylim=limits
    )
    ax.axhline(0, color=MUTED, lw=0.8)
    wins, losses = style.shape(ax, ACCENT, 0.7), style.shape(ax, SECOND, 0.7)
    won, lost = (
        style.note(ax, 0.04, 0.93, color=ACCENT, fontweight="bold"),
        style.note(ax, 0.97, 0.05, color=SECOND, fontweight="bold"),
    )
    x = np.repeat(np.arange(splits + 1), 2)[1:-1]

    def update(row: str) -> str:
        gain = ordered[row]
        style.set_area(wins, x, np.repeat(gain.clip(min=0), 2))
        style.set_area(losses, x, np.repeat(gain.clip(max=0), 2))
        won.set_text(f"↑ wins {np.mean(gain > 0):.0%} of splits")
        lost.set_text(f"↓ loses {np.mean(gain < 0):.0%}")
        return (
            f"Rejecting wins {np.sum(gain > 0)} splits, loses {np.sum(gain < 0)} and ties "
            f"{np.sum(gain == 0)}. "
            f"The mean gain is {gain.mean():.1f} a case."
        )

    return Explorer(
        figure,
        update,
        "The gain from rejecting on each split's test set, sorted. Some splits fall below zero.",
        row=Slider(ordered, "Cost row", "f"),
    )
