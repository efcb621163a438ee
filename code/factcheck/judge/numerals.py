"""Which numerals and number words may not stand unmarked."""

import re
from collections.abc import Iterator
from functools import cache

from factcheck.judge.words import ANY_COUNT, RATIO
from factcheck.read.book import Rules
from factcheck.read.texts import HIDDEN, Text
from factcheck.results import Finding

Found = Iterator[tuple[int, str]]  #: offsets, and the text there

_NUMERAL = r"\d+(?:(?:,|\{,\})\d{3}(?!\d))*(?:\.\d+)*(?:\\?%)?|[¼-¾⅐-⅞]"
_NUMBER_OR_MARKER = re.compile(rf"[-−]?(?:{_NUMERAL})[만억조]?|[\0-\2]")
_URL = (
    r"(?:https?://|ftp://|www\.)[!-.0-~]+(?:/[!-~가-힣]*)?|(?:mailto|doi|arXiv):[!-~]+"
)
_VERSION = r"[1-9][0-9]*+(?:\.[0-9]+)*+"
_NAME = (
    r"(?:©|Copyright|\(c\))[ ©]*[0-9]{4}(?:[-–][0-9]{4})?|CC[ -]BY[-A-Z]* [1-4]\.0"
    # LeNet-5, GPT-3.5, top-5, ViT-B/16
    rf"|[A-Za-z]{{2}}[A-Za-z0-9]*+(?:-[A-Za-z][A-Za-z0-9]*+(?:/{_VERSION})?"
    rf"|-(?:{_VERSION}|0[0-9]*+(?!\.[0-9]))[A-Za-z]*+)++(?!%|,[0-9])"
    r"|[A-Za-z][A-Za-z0-9_]*(?:(?<=[0-9])\.[0-9]+)*"  # H1, v1.2
)
_SECTION_NUMBER = re.compile(
    r"(?:[1-9][0-9]?(?:(?:\.[0-9]{1,2})+\.?|[.)])|(?:제 ?)?[0-9.]{1,8} ?[장절부][.:]?)"
    r"\s(?!배|개|퍼센트|%)"
)

_LENGTH = r"-?[0-9.]+ ?(?:pt|em|ex|mu|mm|cm|in|\\(?:text|line)(?:width|height))"
_TEX_SETTING = (
    r"\\(?:label|tag|ref|eqref|color|textcolor|[hv]space|[hv]?phantom)\*?\{[^{}]*\}"
)
_MATH = re.compile(
    r"\\(?:text(?:rm|bf|it|sf|tt|normal)?|mbox)\s*\{(?P<words>[^{}]*)\}"
    r"|\\(?:mathrm|mathsf|operatorname)\{[A-Za-z]\w*\}"
    rf"|{_TEX_SETTING}|\\sqrt\s*\[\s*\d+\s*\]"
    r"|\\begin\{align(?:ed)?at\*?\}\{[0-9]+\}"
    rf"|\\\\\[{_LENGTH}\]|\\m?kern ?{_LENGTH}"
    r"|\\[td]?frac ?[012]{2}"
    r"|(?P<brace>\\(?:under|over)brace)"
    r"|\\[A-Za-z]+|\\."
    r"|(?P<script>[_^]\s*\{)|[_^]\s*\d|(?P<open>\{)|(?P<close>\})"
    rf"|(?P<found>\.?(?:{_NUMERAL}))"
)
#: All of raw LaTeX that is not printed: comments, lengths, layout and definitions.
_LATEX_MARKUP = re.compile(
    rf"(?<!\\)%.*|{_TEX_SETTING}|{_LENGTH}|#[0-9]"
    r"|\\(?:set(?:counter|length)|addto(?:counter|length)|definecolor|includegraphics"
    r"|usepackage|(?:re)?newcommand|begin|multicolumn|cline|linespread|fontsize)\*?"
    r"(?:\[[^][]*\]|\{[^{}]*\})*|\\[A-Za-z]+(?:\[[^][]*\]|=-?[0-9]+)?"
)


def unmarked(text: Text, rules: Rules) -> Iterator[Finding]:
    """A finding for each numeral that stands outside a marker."""
    for offset, numeral in outside_markers(text, rules):
        advice = "{num}, {claim} or {plain}"
        if not re.search(r"\d", numeral):
            advice = "{num} or {claim}"
        yield Finding(
            *(text.file, text.line_at(offset), "unmarked"),
            message=f"`{numeral}` is unmarked; put it in {advice}",
            printed=numeral,
            between=_between(text.content, offset, offset + len(numeral)),
        )


def _between(content: str, start: int, end: int) -> tuple[str, str]:
    """The neighbouring words, in a form that marking a number in them leaves alone."""
    before, after = (
        re.sub(r"\s+", " ", _NUMBER_OR_MARKER.sub("…", side))
        for side in (content[max(0, start - 60) : start], content[end : end + 60])
    )
    last = re.findall(r"\S{1,12} ?$", before) or [""]
    first = re.findall(r"^ ?\S{1,12}", after) or [""]
    return last[0], first[0]


def outside_markers(text: Text, rules: Rules) -> Found:
    """Each numeral of a text that is not free."""
    content = text.content
    if text.kind == "heading" and (number := _SECTION_NUMBER.match(content)):
        content = _blank(number) + content[number.end() :]
    elif text.kind == "latex":
        content = _LATEX_MARKUP.sub(_blank, content)
    return (in_math if text.is_math else in_prose)(content, rules)


def in_prose(text: str, rules: Rules) -> Found:
    """Each piece of prose that states a number."""
    for pattern in rules.names:
        text = re.sub(pattern, _blank, text)
    for match in _prose("words" in rules.require).finditer(text):
        if match["found"]:
            yield match.start(), " ".join(match[0].split())


def in_math(tex: str, rules: Rules) -> Found:
    """Like `in_prose`, but 0, 1, 2, subscripts and exponents are free."""
    groups: list[str] = []  # the open braces
    label_at = -1  # what follows \underbrace{…} is a label, not a subscript
    previous = None
    for match in _MATH.finditer(tex):
        if match["words"]:
            for offset, numeral in in_prose(match["words"], rules):
                yield match.start("words") + offset, numeral
        elif match["script"]:
            groups.append("plain" if match.start() == label_at else "script")
        elif match["open"]:
            groups.append("brace" if previous == "brace" else "plain")
        elif match["close"] and groups and groups.pop() == "brace":
            label_at = match.end()
        elif match["found"] not in (None, "0", "1", "2") and "script" not in groups:
            yield match.start(), match[0]
        previous = match.lastgroup


@cache
def _prose(all_words: bool) -> re.Pattern[str]:
    words = f"{RATIO}|{ANY_COUNT}" if all_words else RATIO
    return re.compile(rf"{_URL}|{_NAME}|(?P<found>{_NUMERAL}|{words})")


def _blank(match: re.Match[str]) -> str:
    return HIDDEN * len(match[0])
