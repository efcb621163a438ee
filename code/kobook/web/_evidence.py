"""Each checked number's anchor, and what its card says."""

import re
from collections.abc import Iterator, Sequence

from docutils import nodes
from sphinx.application import Sphinx

from factcheck.sphinx import Fact, facts
from kobook.markup.citations import source
from kobook.markup.nodes import is_cell
from kobook.web._shared import Context, is_site, script_json

_HEADINGS = {
    "computed": "다시 계산한 수",
    "cited": "문헌에서 인용한 수",
    "claim": "계산으로 확인한 주장",
}


def anchor(index: int) -> str:
    return f"fact-{index}"


def checked(app: Sphinx, docname: str) -> dict[int, Fact]:
    """A page's facts by index, without the numerals that state nothing."""
    page = facts(app.env).get(docname, ())
    return {index: fact for index, fact in enumerate(page) if fact.kind in _HEADINGS}


def full_value(fact: Fact) -> str:
    """Every digit that was computed or cited."""
    if fact.kind == "claim":
        return "참" if fact.value else "거짓"
    numbers = fact.value if isinstance(fact.value, list) else [fact.value]
    # Commas would be ambiguous in a list, and are wrong in a year.
    grouped = len(numbers) == 1 and not fact.expression.endswith(".year")
    text = ", ".join(f"{number:{',' if grouped else ''}}" for number in numbers)
    return re.sub(r"(?<!e)-", "−", text)


def _marks(doctree: nodes.document) -> Iterator[tuple[nodes.Element, Sequence[int]]]:
    """Markers, and formulas that hold some, each with its facts' indices."""
    borrowed = {  # a table of contents shows other pages' titles, markers and all
        id(node)
        for toc in doctree.findall(nodes.compound)
        if "toctree-wrapper" in toc["classes"]
        for node in toc.findall()
    }
    for node in doctree.findall(nodes.Element):
        indices = [node["fact"]] if "fact" in node else node.get("facts")
        if indices and id(node) not in borrowed:
            yield node, indices


def cells(doctree: nodes.document) -> list[nodes.container]:
    """The page's code cells, in the order that they ran."""
    found = filter(is_cell, doctree.findall())
    return sorted(found, key=lambda cell: int(cell["cell_index"]))


def _add_anchors(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if not is_site(app):
        return
    unplaced = checked(app, docname)
    for node, indices in _marks(doctree):
        node["ids"] += [anchor(i) for i in indices if unplaced.pop(i, None)]
    # Alt text and answer boxes have no place to point at, so links go to the top.
    doctree[:0] = [nodes.target(ids=[anchor(index)]) for index in unplaced]
    for position, cell in enumerate(cells(doctree)):
        cell["ids"].append(f"cell-{position}")


def _card(app: Sphinx, docname: str, fact: Fact, cell_count: int) -> Context:
    rows = [("결과" if fact.kind == "claim" else "값", full_value(fact))]
    expression = fact.expression
    if fact.tolerance is not None:
        expression = expression.rpartition("±")[0].strip()
        rows.append(("허용 오차", f"± {fact.tolerance:g}"))
    link = None
    if fact.citation:
        work = source(app.env, fact.citation)
        rows.append(("출처", f"{work.name} {work.title}".strip()))
        if fact.citation.where:
            rows.append(("자리", fact.citation.where))
        if work.docname:
            page = app.builder.get_relative_uri(docname, work.docname)
            link = ("참고 문헌에서 보기", f"{page}#{work.anchor}")
    elif cell_count:
        link = ("이 쪽의 코드 보기", f"#cell-{min(fact.cell or 0, cell_count - 1)}")
    return {
        "kind": fact.kind,
        "heading": _HEADINGS[fact.kind],
        "rows": rows,
        "expression": expression,
        "link": link,
    }


def _add_cards(
    app: Sphinx,
    pagename: str,
    template: str,
    context: Context,
    doctree: nodes.document | None,
) -> None:
    page = checked(app, pagename)
    if doctree is None or not page:
        return
    cell_count = len(cells(doctree))
    cards = {
        node["ids"][0]: [_card(app, pagename, page[i], cell_count) for i in shown]
        for node, indices in _marks(doctree)
        if node["ids"] and (shown := [i for i in indices if i in page])
    }
    context["evidence"] = script_json(cards)


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _add_anchors, priority=800)
    app.connect("html-page-context", _add_cards)
