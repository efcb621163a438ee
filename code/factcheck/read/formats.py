"""Pages in the formats of `nb_custom_formats`, such as Jupytext's scripts."""

import importlib
from bisect import bisect_left
from typing import Any

from factcheck.read.inline import Passage
from factcheck.results import Refusal


def read_custom(file: str, text: str, reader: Any) -> Any:
    """The notebook that the book's own reader makes of a page."""
    try:
        parts: list[Any] = [reader] if isinstance(reader, str) else list(reader)
        name, options, *_ = *parts, {}
        module, _, function = name.rpartition(".")
        return getattr(importlib.import_module(module), function)(text, **options or {})
    except Exception as error:
        message = (
            f"its reader in nb_custom_formats raises {type(error).__name__}: {error}"
        )
        raise Refusal(file, 1, "file", message) from None


class Finder:
    """Finds cells in their page's text, where a prefix may stand before each line."""

    def __init__(self, file: str, text: str) -> None:
        self._file, self._text = file, text
        self._breaks = [at for at, sign in enumerate(text) if sign == "\n"]
        self._position = 0

    def passage(self, source: str) -> Passage:
        """The next cell. A line that the page does not hold as it is has no place."""
        starts = []
        for line in source.split("\n"):
            start = -1
            if line.strip():
                start = self._text.find(line + "\n", self._position)
                if start < 0 and self._text.endswith(line, self._position):
                    start = len(self._text) - len(line)
            if start >= 0:
                self._position = start + len(line)
            starts.append(start)
        placed = ((at, row) for row, at in enumerate(starts) if at >= 0)
        at, row = next(placed, (self._position, 0))
        first_line = 1 + bisect_left(self._breaks, at) - row
        return Passage(self._file, source, first_line=first_line, starts=tuple(starts))
