"""Finding markers and unmarked numerals in the source. No cell runs here."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factcheck.judge.texts import judge_texts
from factcheck.read import myst
from factcheck.read.blocks import BlockReader
from factcheck.read.book import Rules
from factcheck.read.inline import Contents, Passage, Syntax
from factcheck.read.markers import parse_statement

EXTENSIONS = ["amsmath", "colon_fence", "deflist", "dollarmath"]
PARSER = myst.parser({"enable_extensions": EXTENSIONS})


def scanned(text, **rules):
    page = Contents()
    BlockReader(
        Passage("page.md", text), Syntax(PARSER, {}), page, lambda _: None
    ).read()
    page.findings = [*page.malformed, *judge_texts(page.texts, Rules(**rules))]
    return page


@pytest.mark.parametrize(
    ("text", "line", "found"),
    [
        ("a\n사과 12개", 2, "12"),
        ("# 경계는 왜 2인가", 1, "2"),
        ("**50.8%**만", 1, "50.8%"),
        ("_5_", 1, "5"),
        ("１２개", 1, "１２"),
        ("¼씩", 1, "¼"),
        ("| a |\n|---|\n| 1,068 |", 3, "1,068"),
        ("> a\n> - b\n>   c 7", 3, "7"),
        ("1989. 그해에", 1, "1989"),
        ("term\n: is 4", 2, "4"),
        ("[^a]: see 4", 1, "4"),
        ("![3 apples](a1.png)", 1, "3"),
        ("[3 apples](https://example.org/4)", 1, "3"),
        ("{ref}`3 apples <fig-4>`", 1, "3"),
        ("{nmu}`1.5 <x>`", 1, "1.5"),
        ("<b>3</b>", 1, "3"),
        ("`a` 3 `b`", 1, "3"),
        ("$N = 400$", 1, "400"),
        ("$x = 0.5$", 1, "0.5"),
        ("$2.0$", 1, "2.0"),
        (r"$2\%$", 1, r"2\%"),
        (r"$n\times16$", 1, "16"),
        (r"$\text{2배}$", 1, "2"),
        (r"$\underbrace{a + b}_{768}$", 1, "768"),
        ("{math}`x = 3`", 1, "3"),
        ("$$\na\n\n- 3\n$$ (eq-4)", 4, "3"),
        ("```{math}\n:label: eq-4\nx = 3\n```", 3, "3"),
        ("\\begin{align}\nx = 3\n\\end{align}", 2, "3"),
        (":::{table} 3 apples\n:name: tab-4\n:::", 1, "3"),
        ("::::{anything}\n:number: 4\n\n```{note}\nhas 3\n```\n::::", 5, "3"),
        ("```{figure} a1.png\n:alt: 3 apples\n:width: 80%\n```", 2, "3"),
        ("```{code-block} c\n:caption: 3 ways\nx = 4\n```", 2, "3"),
        (
            "```{code-cell}\n---\na:\n  caption: |\n    b\n    3\n  c: 4\n---\n5\n```",
            6,
            "3",
        ),
        ("---\ntitle: 3 apples\nversion: 4\n---", 2, "3"),
        ("절반은", 1, "절반"),
        ("두 배가", 1, "두 배"),
        ("a\n스무\n배로", 2, "스무 배"),
        (unicodedata.normalize("NFD", "가\n절반"), 2, "절반"),
    ],
)
def test_unmarked(text, line, found):
    assert [(f.line, f.printed) for f in scanned(text).findings] == [(line, found)]


@pytest.mark.parametrize(
    "text",
    [
        "H1, LeNet-5, float32, v1.2",
        "`x = 3` and ``{num}`4 <x>` `` and `{num}`",
        "```python\nx = 3  # {num}`4 <x>`\n```",
        "````md\n```{note}\n3\n```\n````",
        "a\n\n    indented 3",
        "1. a\n2. b",
        "(sec-3)=\n% comment 4\n<!-- 5 -->",
        "https://example.org/3 <https://example.org/4> [a][6]\n\n[6]: https://a.b/7",
        "{cite:p}`lecun1989` {numref}`fig-3` {ref}`problem-4` a[^1]\n\n[^1]: b",
        r"$x_{33}^{100} + 2^4 - \frac{1}{2} + \frac12 + \mathrm{H3} \\[4pt] (0, 1)$",
        "```{place} fig-1989\n```",
        ":::{grid} 1 2 2 3\n:gutter: 3\n:::",
        "```{literalinclude} a3.py\n:lines: 3-4\n```",
        "두 배열, 세 배치, 모두 배운다",
    ],
)
def test_free(text):
    passage = scanned(text)
    assert (passage.findings, passage.markers) == ([], [])


@pytest.mark.parametrize(
    ("content", "printed", "expression"),
    [
        ("작다 <a < b>", "작다", "a < b"),
        ("사이 <a <b and c> d>", "사이", "a <b and c> d"),
        ("a < b <a < b>", "a < b", "a < b"),
        ("$a <b$ 다 <a >= b>", "$a <b$ 다", "a >= b"),
        ("크다<a > b>", "크다", "a > b"),
        ("같다 <s == '±'>", "같다", "s == '±'"),
    ],
)
def test_angle_brackets_in_claims(content, printed, expression):
    statement = parse_statement("claim", content)
    assert (statement.printed, statement.typed) == (printed, expression)


def test_a_wrapped_marker_reads_as_one_line():
    (marker,) = scanned("a\n\n> b {num}`3 ×\n> 4 <x.shape\n>   [:2]>` c").markers
    assert marker.line == 3
    assert (marker.statement.printed, marker.statement.typed) == (
        "3 × 4",
        "x.shape [:2]",
    )


@pytest.mark.parametrize(
    ("marker", "reason"),
    [
        ("{num}`3`", "<expression>"),
        ("{num}`<x>`", "<expression>"),
        ("{num}`3 <x`", "<expression>"),
        ("{num}`3 <x +>`", "not a Python expression"),
        ("{num}`3개 <x>`", "outside the marker"),
        ("{num}`3 <x>", "between backticks"),
        ("{num} `3 <x>`", "between backticks"),
        ("{num}`0.5 <x ± 0.02>`", "at most 0.01"),
        ("{num}`0.5 <x ± 0>`", "above 0"),
        ("{num}`0.5 <x ± t>`", "a number"),
        ("{num}`0.5 <cited.a.b ± 0.01>`", "only a recomputed"),
        ("{claim}`a <x ± 0.01>`", "only a recomputed"),
        ("{num}`3 <cited.a>`", "cited.KEY.NAME"),
        ("{plain}`3 <x>`", "no expression"),
    ],
)
def test_a_malformed_marker_names_its_line(marker, reason):
    finding = scanned(f"a\n\n{marker}").findings[0]
    assert (finding.line, finding.rule) == (3, "marker")
    assert reason in finding.message


PIECES = [
    *(
        "{num}",
        "{claim}",
        "{plain}",
        "`",
        "``",
        "```",
        ":::",
        "{note}",
        "$",
        "$$",
        "\\",
    ),
    *(
        "<",
        ">",
        " <x>",
        "±",
        "3",
        "0.5",
        "가",
        " ",
        "\n",
        "\n\n",
        "\t",
        "|",
        "---",
        "- ",
    ),
    *("{num}`1 <x>`", ":alt: ", "\x00", "\u2028", "[", "](", ")", "{", "}", "^"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_scans_to_markers_that_stand_where_they_say(text):
    passage = scanned(text)
    position = 0
    for marker in passage.markers:
        assert position <= marker.start
        assert text.startswith(f"{{{marker.statement.role}}}`", marker.start)
        assert text[marker.end - 1] == "`"
        assert marker.line == 1 + text.count("\n", 0, marker.start)
        position = marker.end
    assert all(1 <= each.line <= 1 + text.count("\n") for each in passage.findings)


WRAPPERS = ["{}", "**{}**만", "# {}", "- {}", "> {}", "|a|\n|-|\n|{}|", "$x = {}$"]


@given(st.sampled_from(WRAPPERS), st.integers(3, 10**9), st.integers(0, 3))
def test_a_numeral_is_either_marked_or_found(wrapper, number, depth):
    def nested(text):
        text = wrapper.format(text)
        for level in range(depth):
            fence = ":" * (3 + level)
            text = f"{fence}{{note}}\n\n{text}\n{fence}"
        return scanned(text)

    marked, bare = nested(f"{{num}}`{number} <x>`"), nested(number)
    assert (len(marked.markers), marked.findings) == (1, [])
    assert [(f.line, f.printed) for f in bare.findings] == [
        (marked.markers[0].line, str(number))
    ]
