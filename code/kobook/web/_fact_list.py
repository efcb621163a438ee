"""`{fact-list}`: every checked number and claim of the book, page by page."""

import html
from collections.abc import Iterable
from dataclasses import dataclass

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.nodes import make_refnode

from factcheck.sphinx import Fact
from kobook.markup import fact_list
from kobook.markup.citations import source
from kobook.web import _evidence, _navigation
from kobook.web._shared import is_site


def _row(*cells: Iterable[nodes.Node]) -> nodes.row:
    entries = (nodes.entry("", nodes.paragraph("", "", *cell)) for cell in cells)
    return nodes.row("", *entries)


def _raw(markup: str) -> nodes.raw:
    return nodes.raw("", markup, format="html")


@dataclass
class _Lister:
    app: Sphinx
    docname: str
    formulas: dict[str, nodes.math]

    def printed(self, fact: Fact) -> list[nodes.Node]:
        return [
            self.formulas[text].deepcopy() if is_tex else nodes.Text(text)
            for text, is_tex in fact_list.pieces(fact)
        ]

    def link(self, page: str, anchor: str, text: list[nodes.Node]) -> nodes.Node:
        return make_refnode(self.app.builder, self.docname, page, anchor, text)

    def grounds(self, fact: Fact) -> list[nodes.Node]:
        kind = nodes.Text(f"{fact_list.KINDS[fact.kind]} ")
        if fact.citation is None:
            return [kind, nodes.literal("", fact.expression)]
        work = source(self.app.env, fact.citation)
        name: nodes.Node = nodes.Text(work.name)
        if work.docname:
            name = self.link(work.docname, work.anchor, [name])
        return [kind, name, nodes.Text(f" {fact.citation.where}")]

    def for_web(
        self, page: _navigation.Entry, found: dict[int, Fact]
    ) -> list[nodes.Node]:
        """A folded table, with each row linked to its place in the text."""
        head = _row(*([nodes.Text(name)] for name in ("본문", "값", "근거")))
        rows = (
            _row(
                [self.link(page.docname, _evidence.anchor(index), self.printed(fact))],
                [nodes.Text(_evidence.full_value(fact))],
                self.grounds(fact),
            )
            for index, fact in found.items()
        )
        group = nodes.tgroup("", *(nodes.colspec(colwidth=1) for _ in head), cols=3)
        group += [nodes.thead("", head), nodes.tbody("", *rows)]
        tally = fact_list.tally(found.values())
        summary = f"{html.escape(page.label)} <small>{tally}</small>"
        return [
            _raw(f"<details><summary>{summary}</summary>"),
            nodes.table("", group),
            _raw("</details>"),
        ]


def _fill(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for listing in fact_list.listings(doctree) if is_site(app) else ():
        formulas = {node.astext(): node for node in listing.findall(nodes.math)}
        lister = _Lister(app, docname, formulas)
        entries: list[nodes.Node] = []
        for page in _navigation.contents(app).walk():
            if found := _evidence.checked(app, page.docname):
                entries += lister.for_web(page, found)
        fact_list.fill(listing, app.env, entries)


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _fill, priority=400)
