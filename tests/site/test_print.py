"""Pages printed from the browser."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

pytestmark = pytest.mark.book

VOLUME = "book/gardner/volume.html"


def printed(page, **options):
    return PdfReader(io.BytesIO(page.pdf(**options))).pages


def fill_colours(sheets):
    operations = (each for sheet in sheets for each in sheet.get_contents().operations)
    return {tuple(values) for values, name in operations if name in (b"rg", b"RG")}


def test_a_dark_screen_prints_what_a_light_one_does(site, visit):
    light = fill_colours(printed(visit(site / "book/disorder/averages.html")))
    page = visit(site / "book/disorder/averages.html", scheme="dark")
    page.locator(".enlarge img").first.scroll_into_view_if_needed()
    # On a busy machine, Chromium gives up waiting for a figure that it has to fetch.
    assert any(fill_colours(printed(page)) == light for _ in range(3))
    page.wait_for_function(
        "document.querySelector('.enlarge img').currentSrc.endsWith('-dark.svg')"
    )


def test_nothing_to_tap_is_printed(site, visit):
    page = visit(site / VOLUME)
    page.locator("article p .has-evidence").first.focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".evidence-keys")).to_be_visible()
    text = "".join("".join(s.extract_text().split()) for s in printed(page))
    assert "가드너부피" in text
    for screen_only in ("Esc", "←이전", "다음→", "복사", "코드보기", "틀린곳알리기"):
        assert screen_only not in text


def test_a_table_stays_on_one_sheet(site, visit):
    page = visit(site / VOLUME)
    page.evaluate(
        """() => document.querySelectorAll("article table").forEach((table, index) => {
            for (const row of table.rows) row.cells[0].append(` TABLE${index}`);
        })"""
    )
    for height in ("90mm", "110mm", "130mm"):  # some sheet would end within a table
        sheets = [s.extract_text() for s in printed(page, width="210mm", height=height)]
        for index in range(page.locator("article table").count()):
            assert sum(f"TABLE{index}" in sheet for sheet in sheets) == 1
