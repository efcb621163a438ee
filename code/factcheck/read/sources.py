"""The Markdown that a file holds, and where each of its characters is saved."""

import json
import json.scanner
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from factcheck.read.files import lookup, plain

Span = tuple[int, int]

_SAVED_CHARACTER = re.compile(r"\r\n|.", re.DOTALL)
_JSON_CHARACTER = re.compile(
    r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.|.", re.DOTALL
)


@dataclass(frozen=True)
class Source:
    """A whole Markdown file, or a text of a notebook."""

    text: str
    spans: tuple[Span, ...]  #: the stretches of the file that hold it
    in_json: bool

    def places(self, saved: str) -> list[Span]:
        """Where each character of the text stands in the file."""
        character = _JSON_CHARACTER if self.in_json else _SAVED_CHARACTER
        return [
            m.span() for span in self.spans for m in character.finditer(saved, *span)
        ]


class _Placed(str):
    """A JSON string that remembers where it stood."""

    span: Span


def _placed_string(text: str, start: int, strict: bool) -> tuple[str, int]:
    value, end = json.decoder.scanstring(text, start, strict)  # type: ignore[attr-defined]
    placed = _Placed(value)
    placed.span = start, end - 1
    return placed, end


def load_notebook(saved: str) -> dict[str, Any]:
    """Parse a notebook so that `source_of` works on its texts. Raises ValueError."""
    decoder = json.JSONDecoder()
    # The scanner written in C does not let its reader of strings be replaced.
    decoder.parse_string = _placed_string  # type: ignore[attr-defined]
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    return dict(decoder.decode(re.sub("^\ufeff", " ", saved)))


def source_of(value: Any) -> Source:
    """A notebook's text, which is saved as one string or as a list of them."""
    pieces: list[Any] = [value] if isinstance(value, str) else value
    return Source("".join(pieces), tuple(piece.span for piece in pieces), in_json=True)


def notebook_texts(cell: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
    """Where a notebook's cell keeps Markdown: pairs of a mapping and its key."""
    if cell["cell_type"] == "markdown":
        yield cell, "source"
    for part, key in (("figure", "caption"), ("image", "alt")):
        if lookup(owner := lookup(cell, "metadata", "mystnb", part), key):
            yield owner, key


def sources(file: str, saved: str) -> list[Source]:
    """All of a file's Markdown, in order. A marker's `part` is an index into this."""
    if not file.endswith(".ipynb"):
        start = 1 if saved.startswith("\ufeff") else 0
        return [Source(plain(saved), ((start, len(saved)),), in_json=False)]
    cells = load_notebook(saved)["cells"]
    return [source_of(own[key]) for cell in cells for own, key in notebook_texts(cell)]
