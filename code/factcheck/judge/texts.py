"""What is wrong with a book's text, whatever its cells compute."""

from collections.abc import Iterable, Iterator, Sequence

from factcheck.judge import equations, numerals, words
from factcheck.read.book import Rules
from factcheck.read.markers import Marker
from factcheck.read.texts import Text
from factcheck.results import Finding


def judge_texts(texts: Iterable[Text], rules: Rules) -> Iterator[Finding]:
    """The findings for all that stands outside the markers."""
    for text in texts:
        accounted_for = False
        if text.is_math and "formulas" in rules.require:
            accounted_for, finding = equations.settle(text)
            yield from filter(None, [finding])
        if not accounted_for:
            yield from numerals.unmarked(text, rules)
        if "words" in rules.require:
            yield from words.strays(text)


def excess_plain(markers: Sequence[Marker], rules: Rules) -> list[Finding]:
    """A finding for each unchecked marker, if too many numerals stand in them."""
    counts = [(marker, _numerals_in(marker)) for marker in markers]
    plain = [(m, n) for m, n in counts if n and m.statement.role in ("plain", "given")]
    count, total = (sum(n for _, n in pairs) for pairs in (plain, counts))
    allowed = max(1, int(total * rules.plain_percent / 100))
    if count <= allowed:
        return []
    message = (
        f"holds some of the {count} plain numerals among the book's {total}; "
        f"at most {rules.plain_percent:g}% may be plain, here {allowed}"
    )
    return [
        Finding(marker.file, marker.line, "plain", f"`{printed}` {message}", printed)
        for marker, _ in plain
        for printed in [marker.statement.printed]
    ]


def _numerals_in(marker: Marker) -> int:
    statement = marker.statement
    if statement.role in ("formula", "given"):
        return len(list(numerals.in_math(statement.printed, Rules())))
    if statement.role == "plain":
        return len(list(numerals.in_prose(statement.printed, Rules()))) or 1
    return len(statement.literals)
