"""The figures serve every reader: on a phone, by screen reader, with no script."""

import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from kobook.markup.explorables import installed

pytestmark = pytest.mark.book

FIGURES = installed()


@pytest.mark.parametrize("name", FIGURES)
def test_without_javascript_only_the_static_figure_stands(figure, name):
    root = figure(name, javascript=False).root
    expect(root.locator("figure img:visible")).to_have_count(1)
    assert root.inner_text().strip() == root.locator("figure").inner_text().strip()
    assert root.page.locator(".answer:visible").count() == 0


@pytest.mark.parametrize("name", FIGURES)
def test_on_a_phone(figure, axe, weight, name):
    reader = figure(name, hand="touch", width=360, scheme="dark")
    page, live, static = reader.page, reader.live, reader.root.locator("figure")
    expect(live.locator(".explorable-try")).to_be_visible()
    assert live.bounding_box()["y"] < static.bounding_box()["y"]
    assert live.evaluate("live => live.scrollWidth <= live.clientWidth")
    assert live.locator(":scope > :not(.generated, .explorable-try)").count() == 0
    assert not re.search("NaN|undefined|Infinity", live.inner_html())
    assert axe(page, ".explorable-live") == []
    assert weight(page) <= 450

    # A finger on a grip moves it and is answered aloud; beside it, the page scrolls.
    grip = live.locator(".explorable-grip:visible").first
    grip.evaluate("grip => grip.ownerSVGElement.scrollIntoView({block: 'center'})")
    box, scrolled = grip.bounding_box(), page.evaluate("scrollY")
    start = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    reader.stroke(start, {"x": start["x"] - 50, "y": start["y"] - 60})
    assert page.evaluate("scrollY") == scrolled
    spoken = live.locator(".explorable-readout [role=status]").first
    expect(spoken).to_contain_text(reader.shows("note"))
    stage = live.locator(".explorable-stage").first.bounding_box()
    corner = {"x": stage["x"] + 10, "y": stage["y"] + stage["height"] - 5}
    reader.stroke(corner, corner | {"y": corner["y"] - 120})
    page.wait_for_function(f"scrollY > {scrolled}")


@pytest.mark.parametrize("name", FIGURES)
def test_a_link_to_the_static_figure_lands_on_it(figure, axe, name):
    reader = figure(name)
    static = reader.root.locator("figure")
    url = f"{reader.page.url}#{static.get_attribute('id')}"
    reader.page.goto("about:blank")
    reader.page.goto(url)
    expect(static).to_be_in_viewport()
    assert axe(reader.page, ".explorable-live") == []


@pytest.mark.parametrize("hand", ["pointer", "touch"])
@pytest.mark.parametrize(
    ("name", "grip", "place", "readout", "expected"),
    [
        ("volume-circle", "데이터 1", (-70, -70), "volume", "0.181"),
        ("boundary", "곡선 위의 부하", (166, 150), "share", "50.0%"),
        ("wirings", "고른 출력 칸", (195, 60), "note", "1~25번"),
        ("impulse", "놓인 칸", (187, 52), "unshared", "0, 4, 0"),
        ("bars", "막대의 자리", (250, 150), "note", "오른쪽"),
    ],
)
def test_a_tap_does_what_a_drag_does(
    figure, hand, name, grip, place, readout, expected
):
    reader = figure(name, hand=hand, width=360)
    reader.tap_stage(grip, *place)
    expect(reader.live.locator(f"[data-shows={readout}]").first).to_contain_text(
        expected
    )


def test_scripts_load_only_where_they_are_used(pages_with):
    for name in FIGURES:
        assert pages_with(f"explorables/{name}.js") == pages_with(f'figure="{name}"')
    assert pages_with("explorables/answer.js") == pages_with("data-printed=")


def test_colours_come_only_from_the_palette():
    folders = [files("kobook.web.explorables"), files("netcount.figures")]
    for path in (p for f in folders for p in (*f.rglob("*.js"), *f.rglob("*.css"))):
        text = path.read_text("utf-8")
        assert not re.search(r"#[0-9a-f]{3,8}\b|\b(rgba?|hsla?|oklch)\(", text), path
