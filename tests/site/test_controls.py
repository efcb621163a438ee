"""The theme's controls, worked as a reader would."""

import re
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect

pytestmark = pytest.mark.book

ROOT = Path(__file__).parents[2]
VOLUME = "book/gardner/volume.html"
IS_DARK = "image => image.currentSrc.endsWith('-dark.svg')"


def background(page):
    return page.evaluate("getComputedStyle(document.body).backgroundColor")


def test_the_site_works_under_a_sub_path(hosted, visit):
    page = visit(hosted)
    page.click(".cover .primary")
    expect(page.locator("h1")).to_contain_text("1장 퍼셉트론")
    page.click("a[rel=next]")
    expect(page.locator("h1")).to_contain_text("연습")
    page.fill(".quick-search input", "마진")
    page.keyboard.press("Enter")
    page.locator("#search-results a").first.click()
    expect(page.locator("#define-margin")).to_be_in_viewport()
    assert all(url.startswith(hosted) for url in page.requested)


def test_the_chosen_theme_beats_the_system_and_is_remembered(site, visit):
    dark = background(visit(site / VOLUME, scheme="dark"))
    page = visit(site / VOLUME, scheme="light")
    light = background(page)
    assert light != dark
    page.click("#switch-theme")
    page.reload()
    assert background(page) == dark
    expect(page.locator("#switch-theme")).to_have_attribute("aria-pressed", "true")
    figure = page.locator("picture img:visible").first
    figure.scroll_into_view_if_needed()
    shade = "([image, dark]) => image.currentSrc.endsWith('-dark.svg') === dark"
    page.wait_for_function(shade, arg=[figure.element_handle(), True])
    page.click("#switch-theme")
    assert background(page) == light
    page.wait_for_function(shade, arg=[figure.element_handle(), False])
    page.emulate_media(color_scheme="dark")  # following the system again
    assert background(page) == dark


def test_the_phone_menus_lead_to_a_page_and_a_heading(site, visit, axe):
    page = visit(site / "book/index.html", width=360, touch=True)
    page.tap("#open-contents")
    assert axe(page, "#contents") == []
    page.tap("#contents a[href$='volume.html']")
    page.tap("#open-headings")
    last = page.locator("#headings a").last
    anchor = last.get_attribute("href")
    last.tap()
    expect(page.locator("#headings")).to_be_hidden()
    expect(page.locator(f"{anchor} > :is(h2, h3)").first).to_be_in_viewport()


def test_the_first_tab_stop_skips_to_the_text(site, visit):
    page = visit(site / VOLUME)
    page.keyboard.press("Tab")
    expect(page.locator(".skip-link")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator("main :focus")).to_have_count(1)


def test_a_figure_enlarges_on_a_phone(site, visit, axe):
    page = visit(site / VOLUME, width=360, scheme="dark", touch=True)
    page.locator(".enlarge:visible").first.tap()
    large = page.locator("dialog img")
    assert large.bounding_box()["width"] > 600
    page.wait_for_function(IS_DARK, arg=large.element_handle())
    assert axe(page, "dialog") == []
    page.tap("dialog button")
    expect(large).to_have_count(0)


def test_a_figure_tapped_before_it_loads_enlarges_in_its_shade(site, visit):
    tap_at_once = """new MutationObserver((_, observer) => {
        const image = [...document.querySelectorAll(".enlarge img")].at(0);
        if (!image) return;
        observer.disconnect();
        window.wasLoaded = image.naturalWidth > 0;
        image.click();
    }).observe(document, {childList: true, subtree: true})"""
    page = visit(site / VOLUME, width=360, scheme="dark", before=tap_at_once)
    assert page.evaluate("wasLoaded") is False
    large = page.locator("dialog img")
    page.wait_for_function(IS_DARK, arg=large.element_handle())
    box, figure = large.bounding_box(), page.locator(".enlarge img").first
    shape = int(figure.get_attribute("width")) / int(figure.get_attribute("height"))
    assert box["width"] / box["height"] == pytest.approx(shape, rel=0.02)


def test_code_is_copied(hosted, visit):
    page = visit(hosted + VOLUME)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    cell = page.locator(".cell > .cell_input").first
    cell.hover()
    cell.locator(".copy").click()
    expect(cell.locator(".copy")).to_have_text("복사했다")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == cell.locator("pre").text_content()


def test_the_text_is_set_in_the_books_own_font(site, visit):
    page = visit(site / VOLUME)
    page.evaluate("document.fonts.ready")
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    for selector in ("h1", "article p", ".cell > .cell_input .copy"):
        node = tools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
        fonts = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
        assert "Kobook Sans" in {font["familyName"] for font in fonts}
        assert all(font["isCustomFont"] for font in fonts)


def test_a_folded_cell_is_named_after_its_figure(site, visit):
    page = visit(site / "book/convolution/problems.html")
    number = page.locator("#fig-belt .caption-number").text_content().strip()
    fold = page.locator(".fold", has_text=f"{number}의 코드")
    fold.locator("summary").click()
    expect(fold.locator("pre")).to_contain_text("belt")


def test_the_index_runs_in_korean_order(site, visit):
    page = visit(site / "genindex.html")
    words = page.locator(".word-index section > ul > li > .word").all_text_contents()
    korean = [word for word in words if "가" <= word[0] <= "힣"]
    assert words[: len(korean)] == sorted(korean)
    assert page.locator(".word-index h2").first.text_content() == "ㄱ"
    page.click("#word-마진 a")
    page.click("li:target a.main")
    expect(page.locator("#define-margin")).to_be_in_viewport()


@pytest.mark.parametrize("word", ["르쿤", "가드너", "ReLU", "XOR"])
def test_the_index_leads_to_people_and_keywords(word, site, visit):
    page = visit(site / "genindex.html")
    page.click(f"#word-{word} a")
    mention = re.compile(f"{word}(?! 부피)")
    expect(page.locator(":target p", has_text=mention).first).to_be_in_viewport()


def test_every_keyword_of_the_index_is_in_the_book(site, visit):
    listed = yaml.safe_load((ROOT / "book/keywords.yml").read_bytes())["index"]
    words = visit(site / "genindex.html").locator(".word").all_text_contents()
    assert set(listed) - set(words) == set()
    assert "LeCun" in words


def test_every_reference_links_back_to_a_citation_of_it(site, visit):
    page = visit(site / "book/appendix/bibliography.html")
    assert page.locator(".citation:not(:has(.cited-in a))").count() == 0
    assert page.locator("#cite-lecun1989 .cited-in a").count() > 2
    page.locator("#cite-lecun1989 .cited-in a").last.click()
    expect(page.locator(":target a[href$='#cite-lecun1989']")).to_be_in_viewport()
