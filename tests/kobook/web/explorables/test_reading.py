"""An answer box takes a number as students type it, and only the right number."""

from decimal import ROUND_HALF_UP, Decimal
from importlib.resources import files

import numpy as np
import pytest

from tests.javascript import apply

READING = files("kobook.web.explorables") / "kit" / "reading.js"


def key(printed, value, unit="", tolerance=0):
    return {"printed": printed, "value": value, "unit": unit, "tolerance": tolerance}


# fmt: off
CASES = [
    (key("1,068", 1068, "개"), {
        "right": ["1068", "1,068", "1068개", " 1,068 개 ", "１０６８", "１，０６８개",
                  "+1068", "1068.0", "1068.", "약 1068개", "1.068e3", "2136/2",
                  "1068\u1100\u1162"],
        "rough": ["1.1e3"],
        "wrong": ["300", "1067", "1070", "1.068", "-1068", "1068.4", "1068%", "1e3"],
        "unreadable": ["", " ", "개", "몰라요", "10,68", "1,0680", "1 068", "1068x",
                       "300+768", "1068 1068", "1068배", "--1068", "1/0", "0/0",
                       "1e999", "0x42c", "Infinity", "1068%개", "<b>1068</b>"],
    }),
    (key("1/2", 0.5), {
        "right": ["0.5", ".5", "1/2", "1 / 2", "50%", "50 %", "50퍼센트", "½", "2/4",
                  "2분의 1", "0.50", "５０％"],
        "wrong": ["50", "1", "0", "0.51", "2/1", "1분의 2", "0.5%"],
        "unreadable": ["0,5", "1/2/1", "1½", "%50", "5 0%", "50%%"],
    }),
    (key("50%", 0.5), {
        "right": ["50", "50%", "0.5", "1/2"], "wrong": ["5", "0.5%", "51", "1"],
    }),
    (key("50", 50, "%"), {"right": ["50", "50%", "0.5", "1/2"], "wrong": ["5000%"]}),
    (key("19%", 0.1875), {
        "right": ["19", "19%", "18.75", "18.8%", "0.19", "0.1875", "12/64", "3/16"],
        "wrong": ["18%", "18.7", "20%", "0.2", "1/5", "19.1"],
    }),
    (key("−3", -3), {
        "right": ["−3", "-3", "－３", "- 3", "-3.0", "-6/2"], "wrong": ["3", "-3.4"],
    }),
    (key("0", 0), {"right": ["0", "-0", "0.0"], "wrong": ["1", "0.001", "1e-20"]}),
    (key("22", 22), {"unreadable": ["2²"]}),
    (key("6,185억", 618_475_290_624, "개"), {
        "right": ["6185억", "6,185억 개", "618475290624", "618,475,290,624",
                  "6184억 7529만", "6184억7529만624", "6184.8억", "6.185e11"],
        "rough": ["0.62조"],
        "wrong": ["6184억", "6185", "6185만", "618475290625"],
        "unreadable": ["억", "7529만 6184억"],
    }),
    (key("185", 197_376 / 1068, "배"), {
        "right": ["185", "185배", "184.8", "184.81", "197376/1068"],
        "wrong": ["184", "184.9", "185.2", "200"],
    }),
    (key("1.034", 1.0343140614), {
        "right": ["1.034", "1.0343", "1.03431", "1.0343140614"],
        "rough": ["1.03", "1.0"],
        "wrong": ["1.035", "1.0344", "1.04", "1"],
    }),
    (key("1/3", 1 / 3), {
        "right": ["0.333", "33.3%"], "rough": ["0.33"], "wrong": ["0.3", "0.334"],
    }),
    (key("2.68", 2.675), {"right": ["2.68", "2.675"], "wrong": ["2.67"]}),
    (key("51.7", 51.684, "°"), {"right": ["51.7°", "51.7도"], "wrong": ["51.6도"]}),
    (key("2.5 × 10⁻³", 0.00251), {
        "right": ["0.0025", "2.5e-3", "2.51 x 10^-3"], "wrong": ["2.5", "10^-3"],
    }),
    (key("5.0%", 0.053, tolerance=0.008), {
        "right": ["5.0%", "5.3", "5.9%"], "wrong": ["6.2%", "4%"],
    }),
]
# fmt: on


@pytest.mark.parametrize(("answer", "typed"), CASES, ids=lambda x: x.get("printed", ""))
def test_verdicts(answer, typed):
    expected = {text: verdict for verdict, texts in typed.items() for text in texts}
    verdicts = apply(READING, "judge", [(text, answer) for text in expected])
    assert dict(zip(expected, verdicts, strict=True)) == expected


def test_every_finer_rounding_is_right_and_its_neighbours_are_wrong():
    rng = np.random.default_rng(0)
    cases, expected = [], []
    for value in rng.standard_normal(300) * 10.0 ** rng.integers(0, 7, 300):
        steps = [Decimal(10) ** -int(rng.integers(3))]
        steps += [steps[0] / 10, steps[0] / 1000]
        roundings = [Decimal(value).quantize(step, ROUND_HALF_UP) for step in steps]
        answer = key(f"{roundings[0]:,}", value)
        for rounding, step in zip(roundings, steps, strict=True):
            for typed in (rounding - step, rounding, rounding + step):
                cases.append((f"{typed:,}", answer))
                right = typed in (rounding, roundings[0])
                expected.append("right" if right else "wrong")
    assert apply(READING, "judge", cases) == expected
