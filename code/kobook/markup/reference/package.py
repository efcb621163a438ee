"""The book's own package, read as text: an import would go stale in a preview."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import decode_source, find_spec
from pathlib import Path

from sphinx.config import Config
from sphinx.errors import ConfigError

from kobook.markup.reference.examples import with_imports, without_examples
from kobook.markup.reference.names import imported

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_NO_FIELD = re.compile(r"\bClassVar\b|\binit=False\b")


@dataclass(frozen=True)
class Entry:
    """A module, or something public in one."""

    name: str  #: in full, from the package's on
    kind: str  #: an object type of Sphinx's Python domain
    parameters: tuple[str, ...] | None = None  #: None for what is not called
    returns: str = ""
    docstring: str = ""
    source: str = ""  #: without examples; of a module, what its members' leave over
    members: tuple["Entry", ...] = ()

    def walk(self) -> Iterator["Entry"]:
        yield self
        for member in self.members:
            yield from member.walk()


def folder(config: Config) -> Path | None:
    """Where the package that `kobook_package` names is, if it names one."""
    if not (name := config.kobook_package):
        return None
    spec = find_spec(name) if name.isidentifier() else None
    if spec is None or not spec.submodule_search_locations:
        raise ConfigError(f"kobook_package: no top-level package '{name}' is installed")
    return Path(next(iter(spec.submodule_search_locations))).resolve()


def file_of(home: Path, module: str) -> Path | None:
    top, *parts = module.split(".")
    if top != home.name or not all(map(str.isidentifier, parts)):
        return None
    stem = home.joinpath(*parts)
    return next(
        filter(Path.is_file, (stem / "__init__.py", stem.with_suffix(".py"))), None
    )


def module_of(home: Path, file: Path) -> str:
    parts = file.relative_to(home.parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


def _defined(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.Assign() | ast.AnnAssign():
            names = (n for n in ast.walk(statement) if isinstance(n, ast.Name))
            return [name.id for name in names if isinstance(name.ctx, ast.Store)]
    return []


def _decorators(node: _Function | ast.ClassDef) -> set[str]:
    """By their last names: `functools.cache` is `cache`."""
    called = (ast.unparse(each).partition("(")[0] for each in node.decorator_list)
    return {name.rpartition(".")[2] for name in called}


def _parameter(name: str, annotation: ast.expr | None, default: ast.expr | None) -> str:
    typed = f"{name}: {ast.unparse(annotation)}" if annotation else name
    return f"{typed} = {ast.unparse(default)}" if default else typed


def _parameters(node: _Function, is_bound: bool) -> tuple[str, ...]:
    given = node.args
    ordered = [*given.posonlyargs, *given.args]
    defaults = [None] * (len(ordered) - len(given.defaults)) + given.defaults
    pairs = zip(ordered + given.kwonlyargs, defaults + given.kw_defaults, strict=True)
    found = [_parameter(each.arg, each.annotation, default) for each, default in pairs]
    if rest := given.vararg:
        found.insert(len(ordered), _parameter(f"*{rest.arg}", rest.annotation, None))
    elif given.kwonlyargs:
        found.insert(len(ordered), "*")
    if len(given.posonlyargs) > is_bound:
        found.insert(len(given.posonlyargs), "/")
    if rest := given.kwarg:
        found.append(_parameter(f"**{rest.arg}", rest.annotation, None))
    return tuple(found[is_bound:])


class Module:
    """One file. Raises `SyntaxError` if it is not Python."""

    def __init__(self, name: str, file: Path) -> None:
        text = decode_source(file.read_bytes())
        self._name, self._lines = name, text.split("\n")
        self._tree = ast.parse(text, file)
        self._defined = {n: each for each in self._tree.body for n in _defined(each)}
        parent = name if file.stem == "__init__" else name.rpartition(".")[0]
        #: The full name of each that it imports.
        self.imports = {
            short: full
            for each in self._tree.body
            for short, full in imported(each, parent).items()
        }

    def entry(self) -> Entry:
        public = {n: each for n, each in self._defined.items() if n in self._public()}
        shown = {
            row
            for each in public.values()
            if isinstance(each, _Function | ast.ClassDef)
            for row in self._rows(each)
        }
        first = self._tree.body[0].end_lineno if ast.get_docstring(self._tree) else 0
        rest = (line for row, line in enumerate(self._lines) if row not in shown)
        source = re.sub("\n{4,}", "\n\n\n", "\n".join([*rest][first:]))
        return Entry(
            self._name,
            "module",
            docstring=self._docstring(self._tree),
            source=without_examples(source.strip()),
            members=tuple(self._member(name, each) for name, each in public.items()),
        )

    def _public(self) -> list[str]:
        match self._defined.get("__all__"):
            case ast.Assign(value=names) | ast.AnnAssign(value=names):
                if isinstance(names, ast.List | ast.Tuple):
                    texts = (n for n in names.elts if isinstance(n, ast.Constant))
                    return [str(text.value) for text in texts]
        return [name for name in self._defined if not name.startswith("_")]

    def _rows(self, node: ast.stmt) -> range:
        """From its decorators, or the comments right above it."""
        first = min(
            each.lineno for each in (node, *getattr(node, "decorator_list", ()))
        )
        while first > 1 and self._lines[first - 2].startswith("#"):
            first -= 1
        return range(first - 1, node.end_lineno or first)

    def _docstring(self, node: _Function | ast.ClassDef | ast.Module) -> str:
        own = {name: f"{self._name}.{name}" for name in self._defined}
        return with_imports(ast.get_docstring(node) or "", self.imports | own)

    def _member(self, short: str, node: ast.stmt) -> Entry:
        name = f"{self._name}.{short}"
        source = without_examples("\n".join(self._lines[r] for r in self._rows(node)))
        if isinstance(node, _Function):
            return self._function(name, "function", node, source)
        if not isinstance(node, ast.ClassDef):
            return Entry(name, "data", source=source)
        methods = {
            each.name: self._function(f"{name}.{each.name}", "method", each)
            for owner in self._lineage(node)
            if owner is node or owner.name.startswith("_")
            for each in owner.body
            if isinstance(each, _Function) and not each.name.startswith("_")
            if ast.get_docstring(each)
        }
        parameters, docstring = self._constructor(node), self._docstring(node)
        return Entry(
            name, "class", parameters, "", docstring, source, (*methods.values(),)
        )

    def _function(
        self, name: str, kind: str, node: _Function, source: str = ""
    ) -> Entry:
        returns = ast.unparse(node.returns) if node.returns else ""
        if _decorators(node) & {"property", "cached_property"}:
            return Entry(name, "property", None, returns, self._docstring(node))
        is_bound = kind == "method" and "staticmethod" not in _decorators(node)
        parameters = _parameters(node, is_bound)
        return Entry(name, kind, parameters, returns, self._docstring(node), source)

    def _lineage(self, node: ast.ClassDef) -> Iterator[ast.ClassDef]:
        """Its bases in this module, and then itself."""
        for name in node.bases:
            base = self._defined.get(ast.unparse(name))
            if isinstance(base, ast.ClassDef) and base.lineno < node.lineno:
                yield from self._lineage(base)
        yield node

    def _constructor(self, node: ast.ClassDef) -> tuple[str, ...] | None:
        """The parameters of its `__init__`, or else the fields of a record."""
        found: tuple[str, ...] | None = None
        for owner in self._lineage(node):
            bases = {ast.unparse(each).rpartition(".")[2] for each in owner.bases}
            if "dataclass" in _decorators(owner) or "NamedTuple" in bases:
                found = (*(found or ()), *_fields(owner))
            for each in owner.body:
                if isinstance(each, _Function) and each.name == "__init__":
                    found = _parameters(each, is_bound=True)
        return found


def _fields(record: ast.ClassDef) -> Iterator[str]:
    for each in record.body:
        if isinstance(each, ast.AnnAssign) and not _NO_FIELD.search(ast.unparse(each)):
            yield _parameter(ast.unparse(each.target), each.annotation, each.value)
