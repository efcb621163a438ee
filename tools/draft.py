"""Build drafts of a book in a process that stays, so that it imports Sphinx once."""

import copy
import gc
import io
import multiprocessing
import sys
import traceback
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

if TYPE_CHECKING:  # the server's own process needs no Sphinx
    from sphinx.application import Sphinx

_CODE = Path(__file__).parents[1] / "code"
#: These are read as modules or kept as templates, which only a new process forgets.
EXTENSIONS = (_CODE / "factcheck", _CODE / "kobook")
_HELD_SUFFIXES = {".py", ".js"}


@dataclass(frozen=True)
class Outcome:
    """How a build ended."""

    is_built: bool
    log: str  #: its warnings and errors


def site_of(book: Path) -> Path:
    """Apart from the checked site."""
    return book / "_build" / "serve" / "html"


@contextmanager
def application(
    book: Path, site: Path, log: TextIO, status: TextIO | None = None, **overrides: Any
) -> Iterator["Sphinx"]:
    """Sphinx as Jupyter Book sets it up, and unmarked by earlier ones."""
    from jupyter_book.config import get_final_config
    from myst_nb.ext.glue.crossref import read_glue_cache
    from sphinx.application import Sphinx
    from sphinx.config import Config
    from sphinx.util.docutils import docutils_namespace, patch_docutils

    settings, _ = get_final_config(
        user_yaml=book / "_config.yml",
        cli_config={
            "external_toc_path": (book / "_toc.yml").as_posix(),
            "latex_individualpages": False,
        },
        sourcedir=book,
    )
    read_glue_cache.cache_clear()
    # Extensions append to the default lists, which would outdate every page.
    defaults = Config.config_values
    Config.config_values = copy.deepcopy(defaults)
    try:
        with patch_docutils(None), docutils_namespace():
            yield Sphinx(
                *(book, None, site, site.with_name(".doctrees"), "html"),
                confoverrides=settings | overrides,
                status=status,
                warning=log,
                warningiserror=True,
                keep_going=True,
            )
    finally:
        Config.config_values = defaults


def _write_first(
    app: "Sphinx", saved: Collection[Path], tell: Callable[[], None]
) -> None:
    """Sphinx has no event after a page, and no way to choose their order."""
    builder: Any = app.builder
    write = builder._write_serial

    def in_two_turns(docnames: Sequence[str]) -> None:
        first = [name for name in docnames if Path(app.env.doc2path(name)) in saved]
        write(first)
        images = (Path(app.outdir, "_images", name) for name in builder.images.values())
        if first and all(image.exists() for image in images):
            tell()
        write([name for name in docnames if name not in first])

    builder._write_serial = in_two_turns


def build(
    book: Path, saved: Collection[Path] = (), tell: Callable[[], None] = lambda: None
) -> Outcome:
    """Bring the draft up to date, and `tell` as soon as the saved pages are written."""
    from sphinx.errors import SphinxError
    from sphinx.util.console import strip_colors
    from yaml import YAMLError

    log, status = io.StringIO(), None if saved else sys.stdout
    try:
        with application(book, site_of(book), log, status, factcheck_draft=True) as app:
            _write_first(app, saved, tell)
            app.build()
    except Exception as error:
        cause = getattr(error, "orig_exc", None) or error
        is_plain = isinstance(cause, SphinxError | YAMLError | OSError)
        log.write(f"{error}\n" if is_plain else traceback.format_exc())
        return Outcome(False, strip_colors(log.getvalue()))
    return Outcome(True, strip_colors(log.getvalue()))


def _work(book: Path, server: Connection) -> None:
    """Until the server goes away. Garbage is collected while nobody is waiting."""
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        while True:
            server.send(build(book, server.recv(), lambda: server.send(None)))
            gc.collect()
            if not gc.get_freeze_count():
                gc.freeze()  # the modules, or sphinx-external-toc searches them all


class Builder:
    """The server's end of the process, which is replaced when its code is edited."""

    def __init__(self, book: Path) -> None:
        self._book = book
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._worker, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(self._book, theirs))
        self._process.start()
        theirs.close()

    def stop(self) -> None:
        """At once, since a build that is cut short does the next one no harm."""
        self._process.terminate()
        self._process.join()

    def _is_held(self, path: Path) -> bool:
        return (
            path.suffix in _HELD_SUFFIXES
            or path == self._book / "_config.yml"
            or any(map(path.is_relative_to, EXTENSIONS))
        )

    def build(self, saved: Collection[Path]) -> Iterator[Outcome | None]:
        """None once the saved pages can be shown, and at last the outcome."""
        if any(map(self._is_held, saved)) or not self._process.is_alive():
            self.stop()
            self._start()
        try:
            self._worker.send(saved)
            while (news := self._worker.recv()) is None:
                yield news
        except (EOFError, OSError):
            self.stop()
            news = Outcome(False, "The process that builds the draft has died.\n")
        yield news
