"""The cards and the list of checked numbers, on the real book."""

import functools
import json
import re
from urllib.parse import urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

pytestmark = pytest.mark.book

SHARING = "book/convolution/weight-sharing"
VOLUME = "book/gardner/volume"
LIST = "book/appendix/facts.html"
RAW_FLOAT = re.compile(r"\d\.\d{13}|\de-\d")


@pytest.fixture(scope="module")
def cards(site):
    """The HTML of each card, by page and anchor."""
    folder = site / "_cards"
    return {
        (script.relative_to(folder).with_suffix(".html").as_posix(), anchor): html
        for script in folder.rglob("*.js")
        for anchor, html in json.loads(script.read_text("utf-8")[12:-3]).items()
    }


@functools.cache
def anchors(path):
    return set(re.findall(r' id="([^"]+)"', path.read_text("utf-8")))


def exists(site, page, address):
    parts = urlsplit(urljoin(page, address))
    return parts.fragment in anchors(site / parts.path)


def test_no_card_shows_only_python_or_a_raw_float(cards):
    sections = [
        (place, section)
        for place, html in cards.items()
        for section in re.findall("<section>.*?</section>", html, re.DOTALL)
        if not place[1].startswith("term-")
    ]
    assert len(sections) > 1000
    for place, section in sections:
        said = re.sub(
            r'(?s)<code>.*?</code>|<p class="(evidence-kind|card-links).*?</p>',
            "",
            section,
        )
        said = re.sub("<[^>]*>", "", said)
        assert re.search("[가-힣]", said), place
        assert not RAW_FLOAT.search(said), place
        if "evidence-kind computed" in section:  # by a name, not by its sentence
            assert not re.search('card-name">(「|표의 「|이 식에 든 수)', section), (
                place
            )


def test_every_link_of_a_card_leads_somewhere(cards, site):
    links = {
        (page, address)
        for (page, _), html in cards.items()
        for address in re.findall('href="([^"]*)"', html)
    }
    assert links
    assert [link for link in links if not exists(site, *link)] == []


def test_each_symbol_of_the_table_leads_to_a_formula(site):
    page = "book/appendix/symbols.html"
    body = BeautifulSoup((site / page).read_bytes(), "html.parser")
    links = [link["href"] for link in body.select("td:last-child a")]
    assert len(links) > 50
    assert [a for a in links if "#formula-" not in a or not exists(site, page, a)] == []


def test_the_list_leads_to_every_row_and_reveals_no_answer(site):
    rows = re.findall('<tr><td><a href="([^"]*)"', (site / LIST).read_text("utf-8"))
    assert all(exists(site, LIST, row) for row in rows)
    name = "convolution/problems.html"
    body = BeautifulSoup((site / "book" / name).read_bytes(), "html.parser")
    placed = {tag["id"] for tag in body.select("article [id^=fact-]")}
    secret = {tag["id"] for tag in body.select(".dialogue [id^=fact-]")}
    assert body.select(".answer")
    assert not body.select(".answer [id^=fact-]")
    assert secret
    assert {row.partition("#")[2] for row in rows if name in row} == placed - secret


def tap_letter(page, equation, letter):
    glyph = (
        page.locator(f"{equation} .katex-html").get_by_text(letter, exact=True).first
    )
    glyph.scroll_into_view_if_needed()
    box = glyph.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_finger_opens_each_kind_of_card(site, visit, axe):
    page = visit(site / f"{VOLUME}.html", width=360, scheme="dark", touch=True)
    card = page.locator(".evidence-card")
    assert not any("_cards" in url for url in page.requested)

    def expect_card(*words):
        for each in words:
            expect(card).to_contain_text(each)
        expect(card).to_be_in_viewport(ratio=0.5)
        assert axe(page, ".evidence-card") == []

    tap_letter(page, "#equation-eq-capacity", "t")
    expect_card("적분 변수")
    expect(card.locator("dd")).to_have_count(1)
    card.locator(".card-more").tap()
    expect_card("검산한 식", "넣은 값", "용량")
    card.get_by_label("닫기").tap()

    page.locator("article a", has_text="홉필드 네트워크").last.tap()
    expect_card("Hopfield network", "처음 설명한 곳")
    assert page.url.endswith("volume.html")
    page.tap("h1", position={"x": 2, "y": 2})
    expect(card).to_be_hidden()

    page.locator(".fact", has_text="1.034").first.tap()
    expect_card("다시 계산한 수", "여유", "1.03431", "theory[0]", "margin_at")
    card.locator(".card-links a").tap()
    expect(card).to_be_hidden()
    expect(page.locator(":target")).to_have_text(re.compile(r"^theory = "))
    expect(page.locator(":target")).to_be_in_viewport()


def test_links_open_a_folded_cell_and_a_reference(site, visit):
    page = visit(site / "book/index.html")
    page.locator("article .fact-computed").first.click()
    page.click(".evidence-card a")
    expect(page.locator(".fold .cell_input :target")).to_be_in_viewport()

    page.goto((site / f"{SHARING}.html").as_uri())
    page.locator(".fact-cited", has_text="7,291").first.click()
    expect(page.locator(".evidence-kind")).to_have_text("문헌에서 인용한 수")
    page.click(".evidence-card a")
    page.wait_for_url("**/bibliography.html#*")
    expect(page.locator(":target")).to_contain_text("LeCun")


def test_the_keyboard_reaches_every_card_with_few_tab_stops(site, visit, axe):
    page = visit(site / "book/gardner/teacher-student.html")
    marks, card = (
        page.locator(".has-card[tabindex]:visible"),
        page.locator(".evidence-card"),
    )
    ids = marks.evaluate_all("marks => marks.map(mark => mark.id)")
    assert page.locator(".has-card[tabindex='0']").count() < len(ids) / 2
    page.keyboard.press("Tab")
    marks.first.focus()
    expect(page.locator("#evidence-keys")).to_be_visible()
    for expected in ids[:8]:
        assert page.evaluate("document.activeElement.id") == expected
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")  # on the ninth
    expect(card).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(marks.nth(7)).to_contain_class("is-open")
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()
    expect(marks.nth(7)).to_be_focused()

    formula = page.locator(".math.has-evidence").first
    assert formula.get_attribute("role") is None  # a button would hide its MathML
    formula.press("Enter")
    expect(card).to_contain_text("기호의 뜻")
    assert axe(page, ".evidence-card") == []

    term = page.locator("a.has-card").first
    term.press("Enter")
    expect(card).to_contain_text("용어집에서 보기")
    page.keyboard.press("Tab")
    expect(card.locator("a").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(term).to_be_focused()
