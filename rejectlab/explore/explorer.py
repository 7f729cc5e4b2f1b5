"""A recorded figure with its sliders, for a notebook or a static page."""

import json
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.figure import Figure

from rejectlab.core.result import brief
from rejectlab.explore.recorder import Update, record
from rejectlab.explore.svg import theme_css

if TYPE_CHECKING:
    from ipywidgets import SelectionSlider, VBox

_HERE = Path(__file__).parent
PLAYER = (_HERE / "player.js").read_text(encoding="utf-8")
STYLE = f".rl-explorer{{{theme_css()}}}" + (_HERE / "player.css").read_text(encoding="utf-8")


class Slider:
    """The values that one slider stops at.

    Parameters
    ----------
    values : iterable of numbers or of text
    label : str, optional
        What the slider means. By default, the name of its argument.
    start : optional
        It starts at the nearest value to this. By default, in the middle.
    show : str or callable, optional
        How to print a value: a format such as ``"{:.0%}"``, or a function.
    """

    def __init__(
        self,
        values: Iterable[Any],
        label: str = "",
        start: Any = None,
        show: str | Callable[[Any], str] = brief,
    ) -> None:
        self.values = [value.item() if isinstance(value, np.generic) else value for value in values]
        if not self.values:
            raise ValueError("values is empty. A slider needs at least one value to stop at.")
        self.label = label
        self.texts = list(map(show.format if isinstance(show, str) else show, self.values))
        self.start = len(self.values) // 2 if start is None else self.nearest(start)

    def nearest(self, value: Any) -> int:
        """Return the position of this value, or of the number nearest to it."""
        if value in self.values:
            return self.values.index(value)
        if isinstance(value, str) or isinstance(self.values[0], str) or np.isnan(value):
            raise ValueError(f"The slider does not stop at {value!r}. It has {', '.join(self.texts)}.")
        return int(
            np.argmin(np.abs(np.subtract(self.values, np.clip(value, min(self.values), max(self.values)))))
        )


class Explorer:
    """A matplotlib figure that follows sliders, in a notebook and on a page with no kernel.

    `update` is called once for every combination of slider values, now. The browser only
    replays what it did.

    Parameters
    ----------
    figure : Figure
        With every artist drawn and the axis limits fixed. Axes side by side stack on a phone.
    update : callable
        Takes one keyword argument for each slider, moves the artists, and returns the
        read-out in words. It must set everything that it ever changes, on every call.
    description : str
        What the figure shows, for readers who cannot see it.
    **sliders : Slider, or just its values

    Examples
    --------
    >>> from rejectlab.plots import panels
    >>> figure, (ax,) = panels(1)
    >>> (line,) = ax.plot([0, 1], [0, 1])
    >>> def update(slope):
    ...     line.set_ydata([0, slope])
    ...     return f"The line ends at {slope}."
    >>> explorer = Explorer(figure, update, "A line that turns.", slope=[0, 0.5, 1])
    >>> explorer.set(slope=1)
    >>> explorer.readout
    'The line ends at 1.'
    """

    def __init__(
        self,
        figure: Figure,
        update: Update,
        description: str = "A figure.",
        **sliders: Slider | Iterable[Any],
    ) -> None:
        self.description = description
        self._stops = {name: s if isinstance(s, Slider) else Slider(s) for name, s in sliders.items()}
        self._labels = {
            name: s.label or name.replace("_", " ").capitalize() for name, s in self._stops.items()
        }
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close(figure)  # or the notebook shows it a second time, without sliders
        values = {name: slider.values for name, slider in self._stops.items()}
        self._film = record(figure, update, values, {n: s.values[s.start] for n, s in self._stops.items()})

    @cached_property
    def sliders(self) -> "dict[str, SelectionSlider]":
        """The ipywidgets sliders, by name. Read, set or observe their `value`."""
        from rejectlab.explore.widget import make_slider

        return {name: make_slider(slider, self._labels[name]) for name, slider in self._stops.items()}

    @cached_property
    def widget(self) -> "VBox":
        """The sliders and the figure as one ipywidget."""
        from rejectlab.explore.widget import make_widget

        return make_widget(self._stage(), list(self.sliders.values()))

    @property
    def values(self) -> dict[str, Any]:
        """Where each slider stands."""
        return {
            name: slider.values[at]
            for (name, slider), at in zip(self._stops.items(), self._positions(), strict=True)
        }

    @property
    def readout(self) -> str:
        """The words under the figure, where the sliders stand."""
        return self._film.readout(self._positions())

    def set(self, **values: Any) -> None:
        """Move sliders to their stops nearest these values."""
        for name, value in values.items():
            if name not in self._stops:
                raise ValueError(f"There is no slider {name!r}. This explorer has {', '.join(self._stops)}.")
            self.sliders[name].index = self._stops[name].nearest(value)

    def to_html(self) -> str:
        """Return a self-contained piece of HTML, at the sliders' present positions."""
        controls = "".join(
            f"<label><span>{escape(self._labels[name])}</span>"
            '<input type="range" disabled autocomplete="off" '
            f'min="0" max="{len(slider.values) - 1}" value="{at}" aria-label="{escape(self._labels[name])}" '
            f'data-texts="{escape(json.dumps(slider.texts))}"><b>{escape(slider.texts[at])}</b></label>'
            for (name, slider), at in zip(self._stops.items(), self._positions(), strict=True)
        )
        html = f'<style>{STYLE}</style><div class="rl-explorer tex2jax_ignore mathjax_ignore">'
        if not controls:
            return f"{html}{self._picture()}</div>"
        html += f'<div class="rl-controls">{controls}</div>{self._stage()}</div>'
        return f'{html}<script type="module">{PLAYER}playPage();</script>'

    def _positions(self) -> list[int]:
        if "sliders" in vars(self):
            return [slider.index for slider in self.sliders.values()]
        return [slider.start for slider in self._stops.values()]

    def _picture(self) -> str:
        name = escape(self.description)
        return f'<div class="rl-panels" role="img" aria-label="{name}">{self._film.panels}</div>'

    def _stage(self) -> str:
        readout = escape(self._film.readout([slider.start for slider in self._stops.values()]))
        return (
            f'<div class="rl-stage tex2jax_ignore mathjax_ignore" data-film="{self._film.packed}">'
            f"{self._picture()}"
            f'<div class="rl-foot"><output aria-live="polite">{readout}</output>'
            '<button type="button" hidden>Full screen</button></div></div>'
        )

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        bundle = self.widget._repr_mimebundle_(**kwargs) if self._stops else {}
        return {**bundle, "text/html": self.to_html(), "text/plain": repr(self)}

    def __repr__(self) -> str:
        # A notebook stores only this text, so it is what a reader sees before running the cell.
        kind = f"Explorer: {', '.join(self._labels.values())}" if self._stops else "Figure"
        return f"<{kind}. Run the notebook to see it.>"


def still(figure: Figure, description: str) -> Explorer:
    """Show a figure without sliders as explorers are shown: sharp, stacked on phones, dark in dark mode."""
    return Explorer(figure, lambda: None, description)


def tour(namespace: Mapping[str, object]) -> None:
    """Move each slider of each explorer in `namespace` to both ends and back, printing the read-outs."""
    print("The book is testing its own sliders. You can ignore what follows.")
    explorers = {name: found for name, found in namespace.items() if isinstance(found, Explorer)}
    for name, explorer in explorers.items():
        for slider in [] if name.startswith("_") else explorer.sliders.values():
            home = slider.index
            for stop in (0, len(slider.options) - 1, home):
                slider.index = stop
                print(f"{name} | {slider.description} | {slider.label} | {explorer.readout}")
