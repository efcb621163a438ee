"""Which of a page's values an unmarked numeral may stand for, the likeliest first."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from factcheck.judge.reprint import reprint
from factcheck.read.literals import LITERAL, SEPARATOR, normalised, parse_literals
from factcheck.read.texts import Text
from factcheck.results import Number

_MOST_OFFERS = 3
_LONGEST = 200  # characters of a list of numbers
_NEAR = 0.1  # of the printed number
_STEP = re.compile(r"\.[^\W\d]|\(|\[")
_FAR_FETCHED = re.compile(r"\[-?\d| / ")
_SYMBOL = re.compile(r"\\?([^\W\d]\w*)\s*(?:=|≈|\\approx)\s*$")


class Candidate(NamedTuple):
    """An expression that a marker could name."""

    code: str
    value: Number | list[Number]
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
        fitting = sorted(
            (_cost(each, printed, text.content, offset), each.code)
            for each in _fitting(printed, candidates)
        )
        if codes := [code for _, code in fitting[:_MOST_OFFERS]]:
            return Offer(printed, end, [f"{{num}}`{printed} <{c}>`" for c in codes])
    for printed, end in readings:
        if len(parse_literals(printed)) == 1:
            return Offer(
                printed, end, [], _near_miss(printed, candidates, text.is_math)
            )
    return None


def _readings(content: str, offset: int) -> Iterator[tuple[str, int]]:
    """The longest first: a list, its first number, and that without a doubtful 만."""
    before = content[max(0, offset - 8) : offset]
    lead = re.search(r"(?:(?<![\w)}%])[-−–+])?(?:\\[td]?frac\{)?$", before)
    assert lead
    start = offset - len(lead[0])
    rest = normalised(content[start : start + _LONGEST])
    bare = re.match(r"[-−–+]?[0-9.,]*[0-9](?= ?[천백십만억조])", rest)
    ends, position = [bare.end()] if bare else [], 0
    while literal := LITERAL.match(rest, position):
        ends.append(literal.end())
        if not (separator := SEPARATOR.match(rest, literal.end())):
            break
        position = separator.end()
    for end in reversed(ends):
        try:
            parse_literals(rest[:end])
        except ValueError:
            continue
        if not re.match(r"\.?[0-9]", rest[end:]):  # a version, or a date
            yield content[start : start + end], start + end


def _numbers(
    printed: str, candidates: Sequence[Candidate]
) -> Iterator[tuple[Candidate, Number]]:
    """Those that are one number. A page may also keep a share in per cent."""
    for each in candidates:
        if not isinstance(value := each.value, list):
            yield each, value
            if printed.endswith("%") and 1 < abs(value) < 1e6:
                yield each._replace(code=f"{each.code} / 100"), value / 100


def _fitting(printed: str, candidates: Sequence[Candidate]) -> Iterator[Candidate]:
    literal, *others = literals = parse_literals(printed)
    if others:
        for each in candidates:
            values = each.value if isinstance(each.value, list) else []
            if len(values) == len(literals) and all(
                one.accepts(value, None)
                for one, value in zip(literals, values, strict=True)
            ):
                yield each
        return
    reach = literal.step or max(Fraction(1), abs(literal.value))
    low, high = (_roughly(literal.value + sign * reach) for sign in (-1, 1))
    for each, value in _numbers(printed, candidates):
        if low <= value <= high and literal.accepts(value, None):
            yield each


def _roughly(value: Fraction) -> float:
    """Floats compare quickly, and `accepts` has the last word."""
    return float(max(-Fraction(10**308), min(value, Fraction(10**308))))


def _steps(code: str) -> int:
    return len(_STEP.findall(code))


def _cost(candidate: Candidate, printed: str, content: str, offset: int) -> float:
    """Short code from a near cell comes first, and before all what the text names."""
    code, value = candidate.code, candidate.value
    cost: float = _steps(code) + len(_FAR_FETCHED.findall(code))
    cost += min(candidate.distance, 4) / 2
    if isinstance(value, float) and value % 1 and printed.replace(",", "").isdecimal():
        cost += 2  # a whole number is seldom a rounded one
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
    for each, value in _numbers(printed, candidates):
        is_plain = _steps(each.code) <= 1 and not _FAR_FETCHED.search(each.code)
        is_alike = value % 1 or not re.search("[./]", printed)  # no count is 6.22
        if is_plain and is_alike and abs(target) / 10 < abs(value) < abs(target) * 10:
            right = reprint(printed, [value], None, in_math)
            gap = abs(value / target - 1)
            # The same digits in another order, or the other sign
            is_slip = sorted(right.lstrip("-−–+")) == sorted(printed.lstrip("-−–+"))
            if right != printed and (gap <= _NEAR or is_slip):
                near.append((0 if is_slip else gap, each.distance, each.code, right))
    if not near:
        return ""
    *_, code, right = min(near)
    return f"`{printed}` is a near miss: `{code}` would print as `{right}`"
