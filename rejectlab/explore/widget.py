"""The notebook's side of an explorer: ipywidgets sliders that drive the player in the browser."""

from rejectlab.explore.explorer import PLAYER, STYLE, Slider
from rejectlab.extras import needs

with needs("notebooks"):
    import anywidget
    import ipywidgets
    import traitlets


class _Stage(anywidget.AnyWidget):
    _esm = PLAYER + "export default { render: playWidget };"
    _css = STYLE
    html = traitlets.Unicode().tag(sync=True)
    stop_names = traitlets.List(traitlets.Unicode()).tag(sync=True)


def make_slider(slider: Slider, label: str) -> ipywidgets.SelectionSlider:
    options = list(zip(slider.texts, slider.values, strict=True))
    return ipywidgets.SelectionSlider(options=options, index=slider.start, description=label)


def make_widget(html: str, sliders: list[ipywidgets.SelectionSlider]) -> ipywidgets.VBox:
    stops = {f"stop_{k}": slider for k, slider in enumerate(sliders)}
    stage = _Stage(html=html, stop_names=list(stops))
    stage.add_traits(**{name: traitlets.Int(slider.index).tag(sync=True) for name, slider in stops.items()})
    for name, slider in stops.items():
        ipywidgets.jsdlink(
            (slider, "index"), (stage, name)
        )  # in the browser: a step never waits for the kernel
    box = ipywidgets.VBox([*sliders, stage])
    box.add_class("rl-explorer")
    return box
