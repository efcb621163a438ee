"""The code of a coding exercise: a starter to edit, and the model solution.

The proof runs when the page is read, so an unchanged page does not pay for it again.
"""

from pathlib import Path

from docutils import nodes
from sphinx.environment import BuildEnvironment

from kobook.coding import checker, proof
from kobook.markup.faults import report
from kobook.markup.nodes import exercise, starter


def code_of(env: BuildEnvironment, node: exercise) -> tuple[starter, nodes.Node] | None:
    """Its starter and its solution, or nothing once a fault has been reported."""
    _, path = env.relfn2path(node["code"])
    for file in (path, checker.__file__, proof.__file__):
        env.note_dependency(file)
    try:
        proved = proof.proved(Path(path))
    except proof.Unsound as fault:
        report(env, f"{node['code']}: {fault}", node)
        return None
    box = starter("", _listing(proved.starter, node), classes=["starter"])
    box["function"], box["task"] = proved.function, proved.task
    box["cells"] = _cells(proved)
    return box, _listing(proved.solution, node)


def _listing(code: str, beside: nodes.Element) -> nodes.literal_block:
    block = nodes.literal_block(code, code, language="python")
    block.source, block.line = beside.source, beside.line
    return block


def _cells(proved: proof.Exercise) -> list[dict[str, object]]:
    """For a notebook: the cases, then a cell that checks itself whenever it is run."""
    name = proved.function
    cases = (
        f"# @title {name} 함수를 검사할 입력. 고치지 않고 실행한다.\n"
        f"from kobook.coding import check\n\n{name}_task = {proved.task!r}"
    )
    work = f"{proved.starter}\n\ncheck({name}, {name}_task)"
    return [{"source": cases, "hidden": True}, {"source": work, "hidden": False}]
