"""The explorers on the built site. nbval keeps each notebook's stored tour true to Python."""

from itertools import groupby

import pytest
from playwright.sync_api import expect

from rejectlab.notebooks import read_notebooks
from rejectlab.plots.style import PAPER, THEME

from .driving import PHONE

CHAPTER = "book/03-thresholds.html"


def stored_tour(notebook):
    """Return, for each explorer, its rows of slider label, value and read-out."""
    text = "".join("".join(output.get("text", "")) for output in notebook["cells"][-1].get("outputs", ()))
    rows = [line.split(" | ", 3) for line in text.splitlines() if line.count(" | ") >= 3]
    return [[row[1:] for row in group] for _, group in groupby(rows, key=lambda row: row[0])]


def explorers(page):
    return page.locator(".rl-explorer:has(input)")


@pytest.mark.parametrize("name", read_notebooks())
def test_every_slider_agrees_with_python(visit, name):
    tours = stored_tour(read_notebooks()[name])
    page = visit(f"book/{name.removesuffix('.ipynb')}.html")
    for explorer, tour in zip(explorers(page).all(), tours, strict=True):
        assert len(explorer.locator("..").inner_html().encode()) < 300_000
        for slider, k in zip(explorer.get_by_role("slider").all(), range(0, len(tour), 3), strict=True):
            steps_home = int(slider.get_attribute("max")) - int(slider.input_value())
            drawings = set()
            moves = [["Home"], ["End"], ["ArrowLeft"] * steps_home]
            slider.focus()
            for keys, (label, value, readout) in zip(moves, tour[k : k + 3], strict=True):
                for key in keys:
                    page.keyboard.press(key)
                assert explorer.locator("output").text_content() == readout
                assert slider.locator("..").locator("*").all_text_contents() == [label, "", value]
                assert slider.get_attribute("aria-valuetext") == value
                drawings.add(explorer.locator(".rl-panels").inner_html())
            assert len(drawings) > 1, f"{label} does not change the drawing"


def test_a_finger_drags_a_slider_and_the_picture_follows(visit):
    page = visit(CHAPTER, viewport=PHONE, has_touch=True, is_mobile=True)
    explorer = explorers(page).first
    slider, picture = explorer.get_by_role("slider"), explorer.locator(".rl-panels")
    before = picture.screenshot()
    slider.evaluate("(slider) => slider.scrollIntoView({ block: 'center', behavior: 'instant' })")
    box, screen = slider.bounding_box(), page.context.new_cdp_session(page)
    assert box["height"] >= 24
    for kind, share in [("touchStart", 0.5), ("touchMove", 0.7), ("touchMove", 1), ("touchEnd", 1)]:
        finger = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    expect(slider).to_have_value(slider.get_attribute("max"))
    assert picture.screenshot() != before


def test_a_still_picture_stands_in_without_scripts(visit):
    explorer = explorers(visit(CHAPTER, java_script_enabled=False)).first
    *_, (_, _, at_start) = stored_tour(read_notebooks()["03-thresholds.ipynb"])[0]
    expect(explorer.locator("output")).to_have_text(at_start)
    expect(explorer.locator("[data-track] path:visible").first).to_be_visible()
    expect(explorer.get_by_role("slider")).to_be_disabled()
    expect(explorer.locator("button")).to_be_hidden()


@pytest.mark.parametrize("system", ["light", "dark"])
def test_figures_follow_the_theme_that_the_reader_chose(visit, system):
    page = visit(CHAPTER, color_scheme=system)
    for theme, paper in [("dark", THEME[PAPER][1]), ("light", PAPER)]:
        page.evaluate("(theme) => { document.documentElement.dataset.theme = theme }", theme)
        expect(explorers(page).first).to_have_css("background-color", f"rgb{tuple(bytes.fromhex(paper[1:]))}")


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (1024, 768), (1280, 720)])
def test_full_screen_fills_a_projector(visit, width, height):
    size = {"width": width, "height": height}
    page = visit("book/index.html", viewport=size, screen=size)
    explorer = explorers(page).first
    explorer.get_by_role("button", name="Full screen").click()
    expect(explorer.get_by_role("button", name="Close")).to_be_visible()
    assert explorer.bounding_box() == {"x": 0, "y": 0, **size}
    assert explorer.evaluate("(box) => box.scrollHeight <= box.clientHeight")
    assert (
        sum(explorer.locator("svg").evaluate_all("(all) => all.map((svg) => svg.clientWidth)")) > 0.85 * width
    )
    explorer.get_by_role("button", name="Close").click()
    expect(page.locator(":fullscreen")).to_have_count(0)
