"""The problems alone, cut from the finished book."""

from docutils import nodes
from sphinx import addnodes
from sphinxcontrib.bibtex.nodes import raw_latex

from kobook.markup.nodes import dialogue, problem


def handout(book: nodes.document) -> nodes.document:
    sheets = book.copy()
    sheets += [_statement(each) for each in book.findall(problem)]
    return sheets


def _statement(whole: problem) -> problem:
    statement = whole.deepcopy()
    for unwanted in (dialogue, addnodes.index, raw_latex):  # raw_latex: citation links
        for node in list(statement.findall(unwanted)):
            node.parent.remove(node)
    for link in list(statement.findall(nodes.reference)):
        if "refid" in link or link.get("refuri", "").startswith(("%", "#")):
            link.parent.replace(link, link.children)  # its target is in the book
    return statement
