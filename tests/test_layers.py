"""The three packages know only what they should of each other."""

import ast

import pytest


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize(
    ("files", "forbidden"),
    [
        ("netcount/**/*.py", ("factcheck", "kobook", "sphinx")),
        ("netcount/*.py", ("matplotlib", "netcount.figures")),
        ("factcheck/**/*.py", ("netcount", "kobook")),
        ("kobook/**/*.py", ("netcount", "unittest")),
        ("kobook/markup/*.py", ("kobook.notebooks", "kobook.pdf", "kobook.web")),
        ("kobook/notebooks/*.py", ("kobook.pdf", "kobook.web")),
        ("kobook/pdf/*.py", ("kobook.notebooks", "kobook.web")),
        ("kobook/web/**/*.py", ("kobook.notebooks", "kobook.pdf")),
    ],
)
def test_imports(pytestconfig, files, forbidden):
    paths = list((pytestconfig.rootpath / "code").glob(files))
    assert paths
    for path in paths:
        assert not [m for m in imported_by(path) if m.startswith(forbidden)], path
