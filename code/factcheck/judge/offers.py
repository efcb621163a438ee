"""Which of a page's values an unmarked numeral may stand for, the likeliest first."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from factcheck.judge.reprint import reprint
from factcheck.read.literals import LITERAL, normalised, parse_literals
from factcheck.read.texts import Text
from factcheck.results import Number

_MOST_OFFERS = 3
_NEAR = 0.1  # of the printed number
_STEP = re.compile(r"\.[^\W\d]|\(|\[")
_SYMBOL = re.compile(r"\\?([^\W\d]\w*)\s*(?:=|≈|\\approx)\s*$")


class Candidate(NamedTuple):
    """An expression that a marker could name."""

    code: str
    value: Number
    distance: float  #: in cells, between the numeral and where its name is bound
    label: str = ""  #: what the page calls it


class Offer(NamedTuple):
    """What to tell the author about one numeral."""

    printed: str
    end: int  #: where the literal ends in its text
    markers: list[str]
    near_miss: str = ""


def offer(text: Text, offset: int, candidates: Sequence[Candidate]) -> Offer | None:
    """For the numeral at that offset; None if it cannot be read as a number."""
    readings = list(_readings(text.content, offset))
    for printed, end in readings:
        fitting = [
            (_cost(each, printed, text.content, offset), each.code)
            for each in _fitting(printed, candidates)
        ]
        if fitting:
            codes = [code for _, code in sorted(fitting)[:_MOST_OFFERS]]
            markers = [f"{{num}}`{printed} <{code}>`" for code in codes]
            is_telling = min(map(_steps, codes)) <= 1
            doubt = "" if is_telling else _near_miss(printed, candidates, text.is_math)
            return Offer(printed, end, markers, doubt)
    for printed, end in readings[:1]:
        return Offer(printed, end, [], _near_miss(printed, candidates, text.is_math))
    return None


def _readings(content: str, offset: int) -> Iterator[tuple[str, int]]:
    """With its sign and unit, then without: the 만 of 3만 may be a particle."""
    before = content[max(0, offset - 8) : offset]
    lead = re.search(r"(?:(?<![\w)}%])[-−–+])?(?:\\[td]?frac\{)?$", before)
    assert lead
    start = offset - len(lead[0])
    rest = normalised(content[start : start + 60])
    whole = LITERAL.match(rest)
    bare = re.match(r"[-−–+]?[0-9.,]*[0-9](?= ?[천백십만억조])", rest)
    for match in filter(None, (whole, bare)):
        try:
            parse_literals(match[0])
        except ValueError:
            continue
        if not re.match(r"\.?[0-9]", rest[match.end() :]):  # a version, or a date
            yield content[start : start + match.end()], start + match.end()


def _scaled(printed: str, candidates: Sequence[Candidate]) -> Iterator[Candidate]:
    yield from candidates
    if printed.endswith("%"):  # a page may keep its value in per cent
        for each in candidates:
            if 1 < abs(each.value) < 1e6:
                yield each._replace(code=f"{each.code} / 100", value=each.value / 100)


def _fitting(printed: str, candidates: Sequence[Candidate]) -> Iterator[Candidate]:
    (literal,) = parse_literals(printed)
    reach = literal.step or max(Fraction(1), abs(literal.value))
    low, high = (_roughly(literal.value + sign * reach) for sign in (-1, 1))
    for each in _scaled(printed, candidates):
        if low <= each.value <= high and literal.accepts(each.value, None):
            yield each


def _roughly(value: Fraction) -> float:
    """Floats compare quickly, and `accepts` has the last word."""
    return float(max(-Fraction(10**308), min(value, Fraction(10**308))))


def _steps(code: str) -> int:
    return len(_STEP.findall(code))


def _cost(candidate: Candidate, printed: str, content: str, offset: int) -> float:
    """Short code from a near cell comes first, and before all what the text names."""
    code = candidate.code
    cost: float = _steps(code) + len(re.findall(r"\[-?\d| / ", code))
    cost += min(candidate.distance, 4) / 2
    if printed.replace(",", "").isdecimal() and candidate.value % 1:
        cost += 2
    before = content[max(0, offset - 60) : offset]
    around = (before + content[offset : offset + 60]).lower()
    words = re.findall(r"[^\W\d_]+", code.lower())
    if (symbol := _SYMBOL.search(before)) and symbol[1].lower() in words:
        cost -= 3
    if any(len(word) > 2 and word in around for word in words):
        cost -= 1
    if named := candidate.label.lower().split():
        cost -= 1 + 2 * sum(word[:2] in around for word in named) / len(named)
    return cost


def _near_miss(printed: str, candidates: Sequence[Candidate], in_math: bool) -> str:
    """Numbers of one digit, and years, are near to too much to be worth a word."""
    (literal,) = parse_literals(printed)
    digits = re.sub(r"\D", "", literal.body).lstrip("0")
    if len(digits) < 2 or re.fullmatch(r"(19|20)\d\d", printed):
        return ""
    target, near = _roughly(literal.value), []
    for each in _scaled(printed, candidates):
        if (
            _steps(each.code) <= 1
            and abs(target) / 10 < abs(each.value) < abs(target) * 10
        ):
            right = reprint(printed, [each.value], None, in_math)
            gap = abs(each.value / target - 1)
            # The same digits in another order, or the other sign
            is_slip = sorted(right.lstrip("-−–+")) == sorted(printed.lstrip("-−–+"))
            if right != printed and (gap <= _NEAR or is_slip):
                near.append((0 if is_slip else gap, each.distance, each.code, right))
    if not near:
        return ""
    *_, code, right = min(near)
    return f"`{printed}` is a near miss: `{code}` would print as `{right}`"
