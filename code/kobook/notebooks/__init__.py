"""Each page with cells as a notebook to take away: outputs in, private syntax out."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from nbformat import NotebookNode, v4
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

from factcheck.sphinx import executed_notebook
from kobook.markup.nodes import is_cell
from kobook.notebooks._markdown import MarkdownWriter

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def _address(docname: str) -> str:
    return f"notebooks/{docname.replace('/', '-')}.ipynb"


def _flow(parent: nodes.Node) -> Iterator[nodes.Node]:
    for child in parent.children:
        yield from _flow(child) if isinstance(child, nodes.section) else [child]


def _portable(cell: NotebookNode) -> NotebookNode:
    """The cell without what only this build reads: its options and print figures."""
    outputs = nbformat.from_dict(cell.outputs)
    for output in outputs:
        if "data" in output:
            output.data.pop("application/pdf", None)
            output.metadata = {}
    portable: NotebookNode = v4.new_code_cell(cell.source, outputs=outputs)
    portable.execution_count = cell.execution_count
    return portable


def _sources(doctree: nodes.document, writer: MarkdownWriter) -> str:
    """The works that the page cites, from the tooltips of its citations."""
    works = {
        link.astext(): writer.inline(nodes.Text(link["reftitle"]))
        for link in doctree.findall(nodes.reference)
        if link.get("reftitle") and link.astext().isdecimal()
    }
    lines = [rf"- \[{n}\] {works[n]}" for n in sorted(works, key=int)]
    return "\n".join(["## 참고 문헌", "", *lines]) if lines else ""


def _cells(
    doctree: nodes.document, executed: NotebookNode, writer: MarkdownWriter
) -> Iterator[NotebookNode]:
    code = (cell for cell in executed.cells if cell.cell_type == "code")
    prose: list[str] = []
    for node in _flow(doctree):
        if is_cell(node):
            yield v4.new_markdown_cell("\n\n".join(filter(None, prose)))
            yield _portable(next(code))
            prose = [
                writer.caption("figure", figure)
                for figure in doctree.findall(nodes.figure)
                if figure.get("cell_index") == node["cell_index"]
            ]
        else:
            prose.append(writer.block(node))
    prose.append(_sources(doctree, writer))
    yield v4.new_markdown_cell("\n\n".join(filter(None, prose)))


def _write(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html" or doctree.next_node(is_cell) is None:
        return
    executed = executed_notebook(app.env, docname)
    if executed is None:
        return
    cells = [
        v4.new_markdown_cell(app.config.kobook_notebook_note),
        *_cells(doctree, executed, MarkdownWriter(app.env, docname)),
    ]
    cells = [cell for cell in cells if cell.source]
    for index, cell in enumerate(cells):
        cell.id = f"cell-{index}"  # not random, so that builds are alike
    path = Path(app.outdir, _address(docname))
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(v4.new_notebook(cells=cells, metadata={"kernelspec": _KERNEL}), path)


def _link(
    app: Sphinx,
    docname: str,
    template: str,
    context: dict[str, Any],
    doctree: nodes.document | None,
) -> None:
    if doctree is not None and doctree.next_node(is_cell) is not None:
        page = app.builder.get_target_uri(docname)
        context["notebook_url"] = relative_uri(page, _address(docname))


def setup(app: Sphinx) -> None:
    app.add_config_value("kobook_notebook_note", "", "html", str)
    app.connect("doctree-resolved", _write)
    app.connect("html-page-context", _link)
