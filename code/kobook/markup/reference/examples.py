"""The `>>>` examples of docstrings, which a listing leaves to the reference."""

import ast
import re
import textwrap

_DOCUMENTED = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
_CLOSED = re.compile(r"(?s)(.*?)\s*(\"\"\"|''')(\s*(?:#[^\n]*)?)")
_EXAMPLE = re.compile(r"(?:\n *)+>>> .*(?:\n *\S.*)*")  # as doctest, to a blank line
_LINE = 88  # a longer one would wrap in print


def _shortened(docstring: str) -> str:
    """A docstring's lines of source, closed as they would be with no example."""
    found = _CLOSED.fullmatch(docstring)
    if not found or not _EXAMPLE.search(found[1]):
        return docstring
    text, closing = _EXAMPLE.sub("", found[1]), found[2] + found[3]
    if "\n" not in text and len(text + closing) <= _LINE:
        return text + closing
    return f"{text}\n{text[: len(text) - len(text.lstrip())]}{closing}"


def without_examples(code: str) -> str:
    """The code as it stands but for these. What is not whole Python stays as it is."""
    try:
        tree = ast.parse(textwrap.dedent(code))
    except SyntaxError:
        return code
    docstrings = [
        node.body[0]
        for node in ast.walk(tree)
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node)
    ]
    lines = code.split("\n")
    for each in sorted(docstrings, key=lambda each: -each.lineno):
        span = slice(each.lineno - 1, each.end_lineno)
        lines[span] = _shortened("\n".join(lines[span])).split("\n")
    return "\n".join(lines)
