"""The figures on tied weights, worked by each hand, show `netcount`'s values."""

import pytest

from netcount.theory import cover_share
from netcount.tied_students import crossing, tied_error

pytestmark = [
    pytest.mark.book,
    pytest.mark.parametrize(
        ("hand", "width"), [("pointer", 1280), ("touch", 360), ("keyboard", 1280)]
    ),
]


def test_the_boundary_follows_the_parameters(figure, hand, width):
    reader = figure("tied-boundary", hand=hand, width=width)
    assert reader.shows("share") == f"{cover_share(30, 10):.1%}"
    reader.drag("곡선 위의 데이터 수", 48 + 236 * 20 / 180, 100, ["PageDown"])
    assert (reader.shows("data"), reader.shows("share")) == ("20개", "50.0%")

    reader.press("checkbox", "치우침")
    assert reader.number("boundary") == 22
    assert reader.shows("share") == f"{cover_share(20, 11):.1%}"
    reader.slide("토막 길이", 10)
    shown = [reader.number(name) for name in ("connections", "parameters", "boundary")]
    assert shown == [61, 31, 62]
    assert reader.shows("share") == "100%"


def test_the_learning_curves_cross(figure, hand, width):
    reader = figure("crossing-curves", hand=hand, width=width)
    assert reader.shows("crossing") == "1,135개"
    assert "실선" in reader.shows("note")
    reader.drag("곡선 위의 예제 수", 48 + 236 * 3 / 4, 150, ["PageUp"] * 4)
    assert reader.number("examples") == 10_000
    assert reader.shows("free") == f"{tied_error(10_000, 200):.3f}"
    assert "파선" in reader.shows("note")

    reader.slide("매개변수", 4)
    rho = reader.slide("묶인 부분", 0.75)
    assert reader.shows("tied") == f"{tied_error(10_000, 50, rho):.3f}"
    assert reader.number("crossing") == round(crossing(200, 50, rho))
    for end, words in (1, "끝까지"), (0.4, "한 번도"):
        assert reader.slide("묶인 부분", end) == end
        assert reader.shows("crossing") == "없다"
        assert words in reader.live.locator("[data-shows=note]").last.text_content()
