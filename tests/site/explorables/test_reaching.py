"""The figures serve every reader: on a phone, by screen reader, with no script."""

import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from kobook.markup.explorables import installed

pytestmark = pytest.mark.book

FIGURES = installed()


def view(reader):
    """Which of the two is shown, each with its own words in the one caption."""
    parts = (".explorable-live", ".explorable-try", "img", ".caption-text")
    shown = [reader.root.locator(part).is_visible() for part in parts]
    assert reader.root.locator("figcaption .caption-number:visible").count() == 1
    views = {(True, True, False, False): "live", (False, False, True, True): "still"}
    return views[tuple(shown)]


def state(reader):
    """The drawing and readouts, and what the controls hold."""
    return reader.live.evaluate(
        """live => [
            [...live.querySelectorAll("svg, [data-shows]")].map(e => e.innerHTML),
            [...live.querySelectorAll("input")].map(e => [e.value, e.checked]),
        ]"""
    )


def disturb(reader):
    """Change every control, as a reader's own input would."""
    reader.live.evaluate(
        """live => live.querySelectorAll("input, button").forEach(control => {
            if (control.type === "range") control.stepUp();
            else if (control.type === "text") control.value = "3";
            else return control.click();
            control.dispatchEvent(new Event("input", { bubbles: true }));
        })"""
    )


def test_without_javascript_only_the_static_figure_stands(figure):
    root = figure("pin-and-ruler", javascript=False).root
    expect(root.locator("figure img:visible")).to_have_count(1)
    assert root.inner_text().strip() == root.locator("figure").inner_text().strip()
    assert root.page.locator(".answer:visible").count() == 0


@pytest.mark.parametrize("name", FIGURES)
def test_on_a_phone(figure, axe, name):
    reader = figure(name, hand="touch", width=360, scheme="dark")
    page, live, first = reader.page, reader.live, state(reader)
    assert view(reader) == "live"
    assert live.evaluate("live => live.scrollWidth <= live.clientWidth")
    assert not re.search("NaN|undefined|Infinity", live.inner_html())
    assert axe(page, ".explorable") == []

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

    disturb(reader)
    assert state(reader) != first
    reader.root.get_by_role("button", name="처음으로").dispatch_event("click")
    assert state(reader) == first


def test_one_figure_shows_at_a_time(figure, axe):
    reader = figure("pin-and-ruler")
    page, whole = reader.page, reader.root.locator("figure")
    assert view(reader) == "live"
    page.emulate_media(media="print")
    assert view(reader) == "still"
    assert reader.root.locator("button:visible").count() == 0
    page.emulate_media(media="screen")

    whole.get_by_role("button", name="본문의 그림 보기").press("Enter")
    assert view(reader) == "still"
    page.keyboard.press("Enter")  # the focus went to the way back
    assert view(reader) == "live"

    # The text that links to a figure speaks of the still one.
    url = f"{page.url}#{whole.get_attribute('id')}"
    page.goto("about:blank")
    page.goto(url)
    expect(whole).to_be_in_viewport()
    assert view(reader) == "still"
    whole.get_by_role("button", name="직접 해 보기").click()
    assert view(reader) == "live"
    assert axe(page, ".explorable") == []

    page.goto(url.split("#")[0] + "?mark=동그라미#problem-13")  # as search links to it
    assert view(reader) == "still"


@pytest.mark.parametrize("name", ["wirings", "impulse"])  # every kind of control
def test_back_and_reload_leave_controls_and_drawing_agreeing(figure, site, name):
    reader = figure(name)
    page, first = reader.page, state(reader)
    disturb(reader)
    left = state(reader)
    page.goto((site / "licenses.html").as_uri())
    page.go_back()
    assert state(reader) in (first, left)
    disturb(reader)
    page.reload()
    assert state(reader) == first


@pytest.mark.parametrize(
    ("name", "grip", "place", "readout", "expected"),
    [
        ("volume-circle", "데이터 1", (-70, -70), "volume", "0.181"),
        ("boundary", "곡선 위의 부하", (166, 150), "share", "50.0%"),
        ("wirings", "고른 출력 칸", (195, 60), "note", "1~25번"),
        ("impulse", "놓인 칸", (187, 52), "note", "6번 칸"),
        ("bars", "막대의 자리", (250, 150), "note", "오른쪽"),
    ],
)
def test_a_tap_does_what_a_drag_does(figure, name, grip, place, readout, expected):
    reader = figure(name, hand="touch", width=360)
    reader.tap_stage(grip, *place)
    expect(reader.live.locator(f"[data-shows={readout}]").first).to_contain_text(
        expected
    )


def test_scripts_load_only_where_they_are_used(pages_with):
    for name in FIGURES:
        assert pages_with(f"explorables/{name}.js") == pages_with(f'figure="{name}"')
    assert pages_with("explorables/answer.js") == pages_with("data-key=")


def test_colours_come_only_from_the_palette():
    folders = [files("kobook.web.explorables"), files("netcount.figures")]
    for path in (p for f in folders for p in (*f.rglob("*.js"), *f.rglob("*.css"))):
        text = path.read_text("utf-8")
        assert not re.search(r"#[0-9a-f]{3,8}\b|\b(rgba?|hsla?|oklch)\(", text), path
