"""The built site, as a reader meets it."""

import io
import subprocess
import zipfile
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from pypdf import PdfReader

from .driving import PHONE, ROOT, SITE

SOURCES = sorted(path for path in (ROOT / "book").iterdir() if path.suffix in (".md", ".ipynb"))
PAGES = [f"book/{path.stem}.html" for path in SOURCES]
TOO_WIDE = """() => [...document.querySelectorAll("html, div.math, div.math mjx-container")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => `${box.scrollWidth - box.clientWidth} px too wide: ${box.innerText.slice(0, 80)}`)"""
UNSTACKED_PANELS = """() => [...document.querySelectorAll(".rl-panels > svg + svg:not(.rl-defs)")]
    .filter((svg) => svg.getBoundingClientRect().top < svg.previousSibling.getBoundingClientRect().bottom)
    .map((svg) => `not stacked: ${svg.parentNode.ariaLabel}`)"""
ILLEGIBLE_LABELS = """() => [...document.querySelectorAll(".rl-panels text")].filter((text) => {
    const { a, b } = text.getScreenCTM(), { left, right } = text.getBoundingClientRect();
    const pixels = parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
    return pixels < 10 || left < 0 || right > innerWidth;
}).map((text) => `under 10 px, or off the screen: ${text.textContent}`)"""


@cache
def parsed(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def serious_findings(page):
    options = {"resultTypes": ["violations"], "preload": False}  # its preloader asks for wrong addresses
    found = Axe().run(page, "article.bd-article", options).response["violations"]
    return [
        f"{rule['id']}: {node['html'][:120]} {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("name", PAGES)
def test_links_resolve_and_pictures_are_described(site, name):
    html = parsed(SITE / name)
    for link in html.select("a[href]"):
        url = urlsplit(link["href"])
        if not url.scheme:
            target = ((SITE / name).parent / unquote(url.path)).resolve() if url.path else SITE / name
            assert target.is_file(), link
            assert not url.fragment or parsed(target).find(id=unquote(url.fragment)), link
    for picture in html.select("article img, article [role=img]"):
        # Sphinx's stand-in for alternative text is the file's name, and an explorer's is "A figure."
        assert len(picture.get("alt", picture.get("aria-label", "")).split()) > 2, picture.attrs
    assert "application/vnd.jupyter.widget" not in str(html)


@pytest.mark.parametrize("name", PAGES)
def test_page_fits_a_phone_and_is_accessible(visit, name):
    page = visit(name, viewport=PHONE)
    expect(page.locator(".math:not(:has(mjx-container)), mjx-merror")).to_have_count(0)
    # Unfolded, so that hints and explanations are checked too.
    page.evaluate("document.querySelectorAll('article details').forEach((fold) => { fold.open = true })")
    findings = page.evaluate(TOO_WIDE) + page.evaluate(UNSTACKED_PANELS) + page.evaluate(ILLEGIBLE_LABELS)
    findings += serious_findings(page)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    findings += serious_findings(page)
    assert not findings, "\n".join(findings)


def test_phone_menu_leads_to_a_chapter(visit):
    page = visit("book/index.html", viewport=PHONE, has_touch=True)
    link = page.locator("a[href='04-roc.html']:not(article a)")
    expect(link).not_to_be_in_viewport()
    page.locator(".primary-toggle:visible").tap()
    link.tap()
    page.wait_for_url("**/04-roc.html")


def test_search_finds_a_chapter(visit):
    page = visit("search.html?q=midpoints")
    expect(page.locator("#search-results a[href*='03-thresholds']").first).to_be_visible()


@pytest.mark.parametrize("where", [".quiz", ".tag_exercise"])
def test_answers_are_folded_until_a_key_opens_them(visit, where):
    page = visit("book/03-thresholds.html")
    expect(page.locator(f"{where} details[open]")).to_have_count(0)
    first, second = page.locator(f"{where} details").all()[:2]
    first.locator("summary").press("Enter")
    expect(first.locator("p").first).to_be_visible()
    expect(second.locator("p").first).to_be_hidden()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(second.locator("p").first).to_be_visible()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_worksheet_prints_on_one_page(visit, paper):
    page = visit("book/worksheet.html")
    last_words = page.locator("article li").last.inner_text().split()[:3]
    margins = dict.fromkeys(["top", "right", "bottom", "left"], "0.5in")
    (sheet,) = PdfReader(io.BytesIO(page.pdf(format=paper, margin=margins))).pages
    assert all(word in sheet.extract_text() for word in ["Worksheet", "hull", *last_words])


def test_zipped_copy_works_from_disk(visit, tmp_path):
    archive = tmp_path / "book.zip"
    subprocess.run(["make", "--assume-old=book", "zip", f"ZIP={archive}"], cwd=ROOT, check=True)
    with zipfile.ZipFile(archive) as copy:
        copy.extractall(tmp_path / "a folder")
    root = (tmp_path / "a folder" / "html").as_uri()
    page = visit("book/03-thresholds.html", root)
    expect(page.locator("div.math mjx-container").first).to_be_visible()
    assert page.evaluate("[...document.fonts].some((f) => /MJX/.test(f.family) && f.status === 'loaded')")
    readout = page.locator(".rl-explorer output").first
    before = readout.text_content()
    page.get_by_role("slider").first.press("End")
    expect(readout).not_to_have_text(before)
    page.goto(f"{root}/index.html", wait_until="commit")
    page.wait_for_url("**/book/index.html")
