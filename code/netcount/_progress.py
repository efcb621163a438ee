"""One line that counts the steps of a long run, when a person is there to read it."""

import sys
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

_T = TypeVar("_T")
_PATIENCE, _PAUSE = 1.0, 0.2  # seconds: before the line appears, and between updates


class Progress:
    """Call it after each of `total` steps."""

    def __init__(self, total: int) -> None:
        self._total, self._done, self._shown = total, 0, False
        self._start = monotonic()
        self._due = self._start + _PATIENCE

    def __call__(self) -> None:
        self._done += 1
        if self._done == self._total:
            self.close()
        elif (now := monotonic()) >= self._due:
            self._due, self._shown = now + _PAUSE, _watched()
            self._write(end="")

    def close(self) -> None:
        """End the line, if one was begun."""
        self._write(end="\n")
        self._shown = False

    def _write(self, end: str) -> None:
        if self._shown:
            seconds = monotonic() - self._start
            line = f"\r진행 {self._done:,}/{self._total:,} ({seconds:.0f}초)"
            print(line, end=end, file=sys.stderr, flush=True)


def counted(steps: Iterable[_T], total: int) -> Iterator[_T]:
    """The same steps, with their progress shown."""
    progress = Progress(total)
    try:
        for step in steps:
            yield step
            progress()
    finally:
        progress.close()


def _watched() -> bool:
    """Whether this is a terminal, or a notebook in which `input` would get an answer.

    Programs that run a notebook unattended, such as the book's build, forbid `input`.
    """
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if request := getattr(shell, "parent_header", None):
        return bool(request.get("content", {}).get("allow_stdin"))
    return sys.stderr is not None and sys.stderr.isatty()
