"""Which imported names a piece of code mentions, found without running it."""

import ast
import re
from collections.abc import Iterator, Mapping
from importlib.util import resolve_name
from typing import NamedTuple

_DOTTED = re.compile(r"(?<![\w.'\"])([^\W\d]\w*+)((?:\.\w+)*+)(?!\s*=[^=])")
_SCOPES = (
    *(ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda),
    *(ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
)


class Mention(NamedTuple):
    root: str  #: `xor`
    name: str  #: `package.xor.EXAMPLES.inputs`
    line: int
    statement: range  #: the lines of the innermost statement around it


def imported(node: ast.AST, package: str = "") -> dict[str, str]:
    """The full name of each that an import statement binds."""
    if isinstance(node, ast.Import):
        tops = (each.name.partition(".")[0] for each in node.names if not each.asname)
        renamed = {each.asname: each.name for each in node.names if each.asname}
        return {top: top for top in tops} | renamed
    if isinstance(node, ast.ImportFrom) and (package or not node.level):
        home = resolve_name("." * node.level + (node.module or ""), package)
        return {each.asname or each.name: f"{home}.{each.name}" for each in node.names}
    return {}


def _bound(node: ast.AST) -> str:
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name):
            return name
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return name
    return ""


def _chain(node: ast.AST) -> list[str]:
    """`a.b.c` as its parts; nothing for any other expression."""
    if isinstance(node, ast.Attribute) and (owner := _chain(node.value)):
        return [*owner, node.attr]
    return [node.id] if isinstance(node, ast.Name) else []


def mentions(
    node: ast.AST, scope: dict[str, str], statement: range = range(0)
) -> Iterator[Mention]:
    """As if run: `scope` gains what is imported, and loses what is assigned to."""
    scope |= imported(node)
    scope.pop(_bound(node), None)
    if isinstance(node, ast.stmt):
        statement = range(node.lineno, (node.end_lineno or node.lineno) + 1)
    if isinstance(node, _SCOPES):
        local = {*map(_bound, ast.walk(node))}
        scope = {name: full for name, full in scope.items() if name not in local}
    if isinstance(node, ast.expr) and (chain := _chain(node)) and chain[0] in scope:
        name = ".".join([scope[chain[0]], *chain[1:]])
        yield Mention(chain[0], name, node.lineno, statement)
        return
    children = list(ast.iter_child_nodes(node))
    for child in reversed(children) if isinstance(node, ast.Assign) else children:
        yield from mentions(child, scope, statement)


def in_marker(expression: str, scope: Mapping[str, str]) -> list[str]:
    """By a pattern, since loops and tolerances make a marker more than Python."""
    found = _DOTTED.findall(expression)
    return [scope[root] + rest for root, rest in found if root in scope]
