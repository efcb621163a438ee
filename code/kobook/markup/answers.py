"""`{answer}`: a box that tells a student whether a number is the checked one."""

from collections.abc import Sequence

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from factcheck.sphinx import Fact, facts
from kobook.markup.faults import report
from kobook.markup.nodes import answer


class _Answer(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True
    has_content = True

    def run(self) -> list[nodes.Node]:
        label, messages = self.parse_inline(self.arguments[0], lineno=self.lineno)
        body, more = self.parse_inline("\n".join(self.content), lineno=self.lineno)
        node = answer("", "", *label, nodes.inline("", "", *body), classes=["web-only"])
        self.set_source_info(node)
        return [node, *messages, *more]


def _key(body: nodes.Node, page_facts: Sequence[Fact]) -> dict[str, str] | None:
    """Read the body, if it is the marker of one number and then only plain text."""
    parts = [child for child in body.children if child.astext().strip()]
    if not (parts and isinstance(parts[0], nodes.inline) and "fact" in parts[0]):
        return None
    fact, unit = page_facts[parts[0]["fact"]], parts[1:]
    if fact.kind == "claim" or not isinstance(fact.value, int | float):
        return None
    if not all(isinstance(part, nodes.Text) for part in unit):
        return None
    return {
        "value": str(fact.value),
        "printed": fact.printed,
        "tolerance": str(fact.tolerance or 0),
        "unit": "".join(part.astext() for part in unit).strip(),
    }


def _take_keys(app: Sphinx, doctree: nodes.document) -> None:
    """Move each answer out of the text, where a reader or a search would find it."""
    for node in list(doctree.findall(answer)):
        node["key"] = _key(node.pop(), facts(app.env)[app.env.docname])
        if node["key"] is None:
            message = "{answer} takes one {num} marker of one number, then a unit"
            report(app.env, message, node)
            node.parent.remove(node)


def _leave_out(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        for box in list(doctree.findall(answer)):
            box.parent.remove(box)


def setup(app: Sphinx) -> None:
    app.add_directive("answer", _Answer)
    app.connect("doctree-read", _take_keys, priority=100)
    app.connect("doctree-resolved", _leave_out, priority=1)
