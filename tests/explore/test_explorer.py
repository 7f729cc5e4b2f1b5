"""The recorder and the Explorer around it. tests/browser checks the same films in Chromium."""

import base64
import itertools
import json
import re
import zlib
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure

from rejectlab.explore import Explorer, Slider, still
from rejectlab.plots import panels, style


def film_of(explorer):
    packed = re.search(r'data-film="([^"]+)"', explorer.to_html())[1]
    return json.loads(zlib.decompress(base64.b64decode(packed)))


def panels_of(explorer):
    html = re.search(r'<div class="rl-panels".*?</div>', explorer.to_html(), re.DOTALL)[0]
    return [svg for svg in ElementTree.fromstring(html) if "viewBox" in svg.attrib]


def turning_line(**sliders):
    figure, (ax,) = panels(1)
    (line,) = ax.plot([0, 1], [0, 1])

    def update(a, b=0):
        line.set_ydata([b / 10, a / 10])
        return f"{a} and {b}"

    return Explorer(figure, update, **sliders)


def test_every_position_has_its_own_readout():
    explorer = turning_line(a=[1, 2, 3], b=[4, 5])
    for a, b in itertools.product([1, 2, 3], [4, 5]):
        explorer.sliders["a"].value, explorer.sliders["b"].value = a, b
        assert (explorer.readout, explorer.values) == (f"{a} and {b}", {"a": a, "b": b})


def test_set_moves_the_widget_to_the_nearest_stop():
    explorer = turning_line(a=Slider(np.linspace(0, 1, 11), start=0.8))
    assert explorer.values == {"a": 0.8}
    explorer.set(a=0.31)
    assert explorer.sliders["a"].value == pytest.approx(0.3)
    with pytest.raises(ValueError, match="no slider 'c'"):
        explorer.set(c=1)


def test_recorded_line_is_where_matplotlib_puts_it():
    figure, (ax,) = panels(1)
    (line,) = ax.plot([0, 1], [0, 1])
    explorer = Explorer(figure, lambda y: line.set_ydata([0, y]), y=[0.25, 0.75])
    (track,) = film_of(explorer)["tracks"]
    for y, state in zip([0.25, 0.75], track["states"], strict=True):
        steps = np.array(re.findall(r"-?\d+", re.search(r'd="([^"]+)"', state)[1]), int).reshape(2, 2)
        assert steps.cumsum(axis=0) / (5, -5) == pytest.approx(
            ax.transData.transform([(0, 0), (1, y)]), abs=0.11
        )


CHANGES = {
    "colour": (lambda ax: ax.plot([0, 1])[0], lambda line, k: line.set_color(["red", "blue"][k])),
    "visibility": (lambda ax: ax.plot([0, 1])[0], lambda line, k: line.set_visible(bool(k))),
    "scatter": (lambda ax: ax.scatter([0], [0]), lambda dots, k: dots.set_offsets([[k / 2, 0.5]])),
    "fill": (lambda ax: ax.fill_between([0, 1], 0.1), lambda fill, k: fill.set_data([0, 1], 0, 0.2 + k / 2)),
    "bar": (lambda ax: ax.bar([0.5], [1], hatch="x")[0], lambda bar, k: bar.set_height(0.2 + k / 2)),
    "title": (lambda ax: ax, lambda ax, k: ax.set_title(f"$x^{k}$")),
    "axis label": (lambda ax: ax, lambda ax, k: ax.set_xlabel(str(k))),
    "legend": (
        lambda ax: ax.legend(ax.plot([0, 1]), ["a"]),
        lambda key, k: key.get_texts()[0].set_text(str(k)),
    ),
    "image": (lambda ax: ax.imshow([[0, 1]]), lambda image, k: image.set_data([[k, 1 - k]])),
    "arrow": (
        lambda ax: ax.annotate("a", (0.1, 0.1), (0.5, 0.9), arrowprops={}),
        lambda arrow, k: setattr(arrow, "xy", (0.1 + k / 2, 0.1)),
    ),
}


@pytest.mark.parametrize(("make", "change"), CHANGES.values(), ids=CHANGES)
def test_ordinary_artists_are_recorded(make, change):
    figure = Figure(layout="constrained")
    ax = figure.subplots()
    artist = make(ax)
    ax.set(xlim=(0, 1), ylim=(0, 1))

    def update(k):
        change(artist, k)

    explorer = Explorer(figure, update, k=[0, 1])
    assert [track["frames"] for track in film_of(explorer)["tracks"]] == [[0, 1]]
    assert len(panels_of(explorer)[0].findall(".//*[@data-track]")) == 1


def test_too_many_positions_are_refused_before_any_is_recorded():
    with pytest.raises(ValueError, match="100 x 100 = 10,000 positions.*fewer values"):
        Explorer(Figure(), lambda a, b: pytest.fail("recorded"), a=range(100), b=range(100))


@pytest.mark.parametrize("change", [lambda ax, k: ax.plot([k]), lambda ax, k: ax.set_xlim(0, k + 1)])
def test_changes_that_cannot_be_played_are_refused(change):
    figure, (ax,) = panels(1)
    with pytest.raises(ValueError, match="added or removed artists, or changed the axis limits"):
        Explorer(figure, lambda k: str(change(ax, k)), k=[0, 1, 2])


def test_text_stays_text():
    hostile = '"></svg><script>alert(1)</script>'
    figure, (ax,) = panels(1)
    label = style.label(ax, 0, 0)

    def update(word):
        label.set_text(word)
        return word

    explorer = Explorer(figure, update, hostile, word=Slider(["a", hostile], hostile, hostile))
    assert "<script>alert" not in explorer.to_html() + str(film_of(explorer)["tracks"])
    assert explorer.readout == hostile
    assert hostile in "".join(panels_of(explorer)[0].itertext())


def test_axes_become_panels_unless_a_title_joins_them():
    figure, _ = panels(3)
    assert len(panels_of(still(figure, "Three"))) == 3
    figure.suptitle("One")
    assert len(panels_of(still(figure, "One"))) == 1
