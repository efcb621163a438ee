"""Walk a passage's MyST blocks, and open the directives that MyST leaves closed."""

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from markdown_it.token import Token
from myst_parser.parsers.options import TokenizeError, options_to_items

from factcheck.read import myst
from factcheck.read.files import compose, load_mapping, scalars
from factcheck.read.inline import Contents, InlineReader, Passage, Syntax
from factcheck.results import Refusal

#: Directives whose body is not prose.
_CODE = {
    *("code", "code-block", "code-cell", "sourcecode", "raw", "raw-cell", "eval-rst"),
    *("literalinclude", "include", "toctree", "bibliography", "index", "meta"),
    *("mermaid", "graphviz", "doctest", "testcode", "testoutput"),
}
#: Directives whose argument is a path, a language or a layout.
_FREE_ARGUMENT = _CODE | {"figure", "image", "grid", "card-carousel", "only", "div"}
_DEEPEST = 20
_LABEL = re.compile(r"[A-Za-z_./][\w./:#-]*", re.ASCII)
_SHOWN_OPTION = re.compile(r"(?:.*-)?(?:caption|alt|title|subtitle|header|tooltip)")
_SHIELD = re.compile(r"marker-([0-9]+)-here")


@dataclass(frozen=True)
class Directive:
    """A fenced directive, as typed."""

    name: str
    argument: str
    options: dict[str, Any]
    body: str
    file: str
    line: int
    body_line: int
    nested: bool


class BlockReader:
    """Reads a passage, and shows each directive to `visit` in reading order."""

    def __init__(
        self,
        passage: Passage,
        syntax: Syntax,
        contents: Contents,
        visit: Callable[[Directive], None],
    ) -> None:
        self._passage, self._syntax, self._visit = passage, syntax, visit
        self._inline = InlineReader(passage, syntax, contents)
        self._depth = 0

    def read(self) -> None:
        """Add the passage's texts and markers to the contents."""
        self._blocks(myst.stamped(self._passage.text, self._passage.offset), 0)

    def _blocks(self, text: str, origin: int) -> None:
        # MyST renders a directive's body after a blank line, so it has no front matter.
        lead = "\n" if self._depth else ""
        tokens = self._syntax.parser.parse(lead + text + "\n", self._syntax.definitions)
        row, kind = origin, "prose"
        for token in tokens:
            row = origin + token.map[0] - len(lead) if token.map else row
            if token.type in ("table_open", "table_close"):
                self._inline.in_table = token.nesting > 0
            elif token.type in ("heading_open", "heading_close"):
                kind = "heading" if token.nesting > 0 else "prose"
            elif token.type == "inline":
                self._inline.tokens(token, row, kind)
            else:
                self._block(token, row)

    def _block(self, token: Token, row: int) -> None:
        if int(token.attrs.get("start", 1)) > 99:  # "1989." parsed as a list
            self._inline.verbatim(str(token.attrs["start"]), row)
        elif token.type == "html_block":
            self._inline.html(token.content, row)
        elif token.type in ("math_block", "math_block_label", "amsmath"):
            self._inline.verbatim(token.content, row, "display")
        elif token.type == "substitution_block":
            self._inline.substitution(token.content, row)
        elif token.type in ("fence", "colon_fence"):
            self._fence(token, row)
        elif token.type == "front_matter":
            self._options(token.content, row + 1, is_yaml=True)

    def _body(self, text: str, row: int) -> None:
        if self._depth == _DEEPEST:
            message = f"directives are nested {_DEEPEST} deep; is one left open?"
            line = self._passage.line(row - 1)
            raise Refusal(self._passage.file, line, "file", message)
        self._depth += 1
        self._blocks(text, row)
        self._depth -= 1

    def _fence(self, token: Token, row: int) -> None:
        content = token.content.removesuffix("\n")
        heading = re.match(r"\{([^\s{}]+)\}(?:\s(.*))?$", token.info.strip())
        if not heading:
            if token.type == "colon_fence":  # a plain <div>
                self._body(content, row + 1)
            return
        name, argument = heading[1], (heading[2] or "").strip().replace(myst.TICK, "`")
        block, options_row, body, body_row = _parted(content, row + 1)
        is_cell = name in ("code-cell", "raw-cell")
        self._visit(
            Directive(
                *(name, myst.unstamped(argument)),
                options=self._values(block, options_row, is_cell),
                body=myst.unstamped(body),
                file=self._passage.file,
                line=self._passage.line(row),
                body_line=self._passage.line(body_row),
                nested=self._depth > 0 or token.level > 0,
            )
        )
        if name not in {*_FREE_ARGUMENT, "math"} and not _LABEL.fullmatch(argument):
            self._inline.markdown(argument, row)
        self._options(block, options_row, is_cell)
        if name == "math":
            tex = argument + "\n" * (body_row - row) + body
            self._inline.verbatim(tex, row, "display")
        elif name == "raw" and "html" in argument.split():
            self._inline.html(body, body_row)
        elif name == "raw" and "latex" in argument.split():
            self._inline.verbatim(body, body_row, "latex")
        elif name not in _CODE:
            self._body(body, body_row)

    def _values(self, block: str, row: int, is_yaml: bool) -> dict[str, Any]:
        block = _shielded(block, [])
        if is_yaml:
            return load_mapping(block, self._passage.file, self._passage.line(row))
        return {keys[0]: value for keys, _, value in _flat_options(block)}

    def _options(self, block: str, row: int, is_yaml: bool) -> None:
        """Markers work in any option; readers see only some."""
        markers: list[str] = []
        block = _shielded(block, markers)
        file, line = self._passage.file, self._passage.line(row)
        options = (
            scalars(compose(block, file, line)) if is_yaml else _flat_options(block)
        )
        for keys, offset, value in options:
            self._inline.shown = _is_shown(keys)
            if self._inline.shown or _SHIELD.search(value):
                typed = _SHIELD.sub(lambda each: markers[int(each[1])], value)
                self._inline.markdown(typed, row + offset)
        self._inline.shown = True


def front_matter(passage: Passage, syntax: Syntax) -> dict[str, Any]:
    """A page's settings, which decide how the rest of it is parsed."""
    head = re.match(r"(?s)---.*?\n---[^\n]*", passage.text)
    tokens = syntax.parser.parse(myst.stamped(head[0], 0)) if head else []
    if not tokens or tokens[0].type != "front_matter":
        return {}
    return load_mapping(_shielded(tokens[0].content, []), passage.file, 2)


def _is_shown(keys: tuple[str, ...]) -> bool:
    if keys[:1] == ("quantities",):
        return keys[-1] != "equals"
    return "substitutions" in keys or any(map(_SHOWN_OPTION.fullmatch, keys[-1:]))


def _shielded(block: str, markers: list[str]) -> str:
    """With a word in place of each marker, as YAML will see it in a build."""

    def shield(match: re.Match[str]) -> str:
        if not match["content"]:
            return myst.unstamped(match[0])
        markers.append(match[0])
        return f"marker-{len(markers) - 1}-here"

    return myst.STAMPED.sub(shield, block)


def _flat_options(block: str) -> Iterable[tuple[tuple[str, ...], int, str]]:
    """Like `scalars`, for the options of a directive that is not a cell."""
    try:
        items, _ = options_to_items(block) if block else ([], None)
    except TokenizeError:  # MyST warns, and shows none of them
        return []
    return _with_rows(items, block.split("\n"))


def _with_rows(
    items: list[tuple[str, str]], lines: list[str]
) -> Iterator[tuple[tuple[str, ...], int, str]]:
    for key, value in items:
        row = next((n for n, line in enumerate(lines) if line.startswith(key)), 0)
        yield (key,), row + lines[row].rstrip("-+ ").endswith(("|", ">")), value


def _parted(content: str, row: int) -> tuple[str, int, str, int]:
    """A directive's options and its body, each with its row."""
    lines = content.split("\n")
    if content.startswith("---"):
        rows = range(1, len(lines))
        end = next((n for n in rows if lines[n].startswith("---")), len(lines))
        block = textwrap.dedent("\n".join(lines[1:end]))
        return block, row + 1, "\n".join(lines[end + 1 :]), row + end + 1
    end = 0
    while end < len(lines) and re.match(r"\s*:(?!::)", lines[end]):
        end += 1
    block = "\n".join(line.lstrip()[1:] for line in lines[:end])
    return block, row, "\n".join(lines[end:]), row + end
