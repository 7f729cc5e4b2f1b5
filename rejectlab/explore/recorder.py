"""Call an update function at every slider position, and keep what each artist looked like."""

import base64
import itertools
import json
import math
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox, BboxBase

from rejectlab.explore.svg import UNITS, SvgRenderer

MAX_FRAMES = 5000
Update = Callable[..., str | None]


@dataclass(frozen=True)
class Film:
    """A recorded figure.

    `panels` is the SVG at the start position. `packed` holds a track for the read-out and one
    for each moving artist: its distinct states, and which of them each frame shows.
    """

    panels: str
    packed: str

    def readout(self, stops: Sequence[int]) -> str:
        """Return the read-out at these slider positions, decoded from what the browser gets."""
        film = json.loads(zlib.decompress(base64.b64decode(self.packed)))
        frame = sum(stop * stride for stop, stride in zip(stops, film["strides"], strict=True))
        return str(film["readout"]["states"][film["readout"]["frames"][frame]])


def record(
    figure: Figure, update: Update, stops: Mapping[str, Sequence[Any]], start: Mapping[str, Any]
) -> Film:
    """Record `update` at every combination of `stops`, and leave the figure at `start`."""
    sizes = [len(values) for values in stops.values()]
    if math.prod(sizes) > MAX_FRAMES:
        raise ValueError(
            f"These sliders have {' x '.join(map(str, sizes))} = {math.prod(sizes):,} positions, and an "
            f"explorer records at most {MAX_FRAMES:,}. Give them fewer values, or drop a slider."
        )
    renderer = SvgRenderer(figure)
    update(**start)
    renderer.fragment(figure)  # settles the layout
    figure.set_layout_engine("none")
    scene, artists = _scene(figure), list(_artists(figure))
    looks = [renderer.fragment(artist) for artist in artists]

    readouts, frames = [], []
    for values in itertools.product(*stops.values()):
        position = dict(zip(stops, values, strict=True))
        readout = update(**position)
        if _scene(figure) != scene:
            raise ValueError(
                f"At {position}, update added or removed artists, or changed the axis limits. Draw "
                "everything and fix the limits first; then move it in update, with set_data, set_text or "
                "set_visible."
            )
        if not isinstance(readout, str | None):
            raise ValueError(f"update returned {readout!r}. It must return the read-out as text, or nothing.")
        for k, artist in enumerate(artists):
            if _was_touched(artist):
                looks[k] = renderer.fragment(artist)
                artist.stale = False
        readouts.append(readout or "")
        frames.append(tuple(looks))

    moving = {
        a: track for a, track in zip(artists, zip(*frames, strict=True), strict=True) if len(set(track)) > 1
    }
    film = {
        "strides": [math.prod(sizes[k + 1 :]) for k in range(len(sizes))],
        "readout": _track(readouts),
        "tracks": [_track(track) for track in moving.values()],
    }
    packed = base64.b64encode(zlib.compress(json.dumps(film, separators=(",", ":")).encode())).decode()
    update(**start)
    return Film(_panels(figure, renderer, list(moving)), packed)


def _artists(figure: Figure) -> Iterator[Artist]:
    for child in figure.get_children():
        yield from child.get_children() if isinstance(child, Axes) else [child]


def _scene(figure: Figure) -> tuple[object, ...]:
    """What an update must leave alone, because the player can only redraw existing artists."""
    return (*_artists(figure), *(ax.viewLim.get_points().tobytes() for ax in figure.axes))


def _was_touched(artist: Artist) -> bool:
    # matplotlib marks an artist stale when a setter is called, but misses these two.
    return artist.stale or isinstance(artist, Annotation | Legend)


def _track(looks: Sequence[str]) -> dict[str, object]:
    states: dict[str, int] = {}
    frames = [states.setdefault(look, len(states)) for look in looks]
    return {"states": list(states), "frames": frames}


def _panels(figure: Figure, renderer: SvgRenderer, moving: list[Artist]) -> str:
    """Draw each column of axes as an SVG of its own, so that narrow screens can stack them."""
    for number, artist in enumerate(moving):
        tagged = f'<g data-track="{number}">{renderer.fragment(artist)}</g>'
        vars(artist)["draw"] = lambda _, tagged=tagged: renderer.write(tagged)
    svgs = []
    for column, box in _columns(figure, renderer):
        drawing = "".join(map(renderer.fragment, column))
        view = " ".join(f"{UNITS * value:.0f}" for value in (box.x0, -box.y1, box.width, box.height))
        style = f"--inches:{box.width / figure.dpi:.2f}"
        svgs.append(f'<svg viewBox="{view}" style="{style}" aria-hidden="true">{drawing}</svg>')
    for artist in moving:
        del vars(artist)["draw"]
    defs = f'<svg class="rl-defs" aria-hidden="true">{"".join(renderer.patterns.values())}</svg>'
    return "".join(svgs) + defs


def _columns(figure: Figure, renderer: SvgRenderer) -> list[tuple[Sequence[Artist], BboxBase]]:
    if figure.texts or figure.legends or len(figure.get_children()) != len(figure.axes) + 1:
        return [([figure], figure.bbox)]  # a shared title or legend holds the axes together
    columns: list[list[Axes]] = []
    right_edge = -math.inf
    for ax in sorted(figure.axes, key=lambda ax: ax.bbox.x0):
        # A colour bar stays beside the axes that it explains.
        if not columns or (ax.bbox.x0 >= right_edge and ax.get_label() != "<colorbar>"):
            columns.append([])
        columns[-1].append(ax)
        right_edge = max(right_edge, ax.bbox.x1)
    boxes = [Bbox.union([_extent(ax, renderer) for ax in column]) for column in columns]
    top, bottom = max(box.y1 for box in boxes), min(box.y0 for box in boxes)
    return [
        (column, Bbox([[box.x0, bottom], [box.x1, top]]).padded(0.04 * figure.dpi))
        for column, box in zip(columns, boxes, strict=True)
    ]


def _extent(ax: Axes, renderer: SvgRenderer) -> Bbox:
    """The axes with their labels. Lines are left out: an empty one claims to be at the figure's corner."""
    words: list[Artist] = [*ax.texts, *filter(None, [ax.get_legend()])]
    return ax.get_tightbbox(renderer, bbox_extra_artists=words) or ax.bbox
