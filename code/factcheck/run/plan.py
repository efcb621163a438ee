"""Decide where and when each marker's expression is evaluated."""

import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from factcheck.read.cited import Literature
from factcheck.read.expressions import Expression
from factcheck.read.markers import Marker
from factcheck.read.page import Page
from factcheck.run.runs import Ask, Question

#: By page, the ask of each of its markers; None for a marker without an expression.
Plan = dict[str, list[Ask | None]]


def plan(pages: Mapping[str, Page], literature: Literature) -> Plan:
    """A page without cells, where another includes it, borrows that page's asks."""
    planner = _Planner(literature, {_name(file): page for file, page in pages.items()})
    asks = {
        file: [planner.ask(marker, page) for marker in page.markers]
        for file, page in pages.items()
    }
    shown = {
        marker.place: ask
        for file, page in sorted(pages.items(), key=lambda each: bool(each[1].cells))
        for marker, ask in zip(page.markers, asks[file], strict=True)
        if marker.file != file
    }
    for file, page in pages.items():
        if not page.cells:
            own = zip(page.markers, asks[file], strict=True)
            asks[file] = [shown.get(marker.place, ask) for marker, ask in own]
    return asks


def questions(ask: Ask) -> Iterator[Question]:
    """All that must be evaluated for one marker."""
    if not ask.missing:
        yield ask.question
        yield from filter(None, [ask.working])


def _name(file: str) -> str:
    return unicodedata.normalize("NFC", file).removesuffix(".md").removesuffix(".ipynb")


@dataclass(frozen=True)
class _Planner:
    literature: Literature
    by_name: dict[str, Page]

    def ask(self, marker: Marker, page: Page) -> Ask | None:
        statement = marker.statement
        if (expression := statement.expression) is None:
            return None
        after = marker.cells_before
        if expression.elsewhere and not any("pages" in c.bindings for c in page.cells):
            name, expression = expression.elsewhere
            if _name(name) not in self.by_name:
                return Ask(expression, missing=f"`{name}` is not a page of this book")
            page = self.by_name[_name(name)]
            after = len(page.cells)
        if missing := self.literature.missing(expression.cited):
            return Ask(expression, missing=missing)
        if after == len(page.cells) or not any(map(page.is_rebound, expression.names)):
            after = -1
        tex = statement.printed if statement.role == "formula" else ""
        question = self._question(expression, after)._replace(tex=tex)
        ask = Ask(expression, question, page.file if expression.needs_page else "")
        if (working := page.workings.get(expression.code)) and ask.page:
            if missing := self.literature.missing(working.cited):
                return replace(ask, missing=missing)
            return replace(ask, working=self._question(working, after))
        return ask

    def _question(self, expression: Expression, after: int) -> Question:
        cited = self.literature.values(expression.cited) if expression.cited else "{}"
        return Question(expression.code, cited, after=after)
