"""The `factcheck` command."""

import argparse
import io
import json
import os
import sys
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from factcheck.check import Check, Options, check
from factcheck.read.book import Book, load_book
from factcheck.report.outcome import Report
from factcheck.results import Refusal

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns 0 if every number holds and 1 if not. A wrong call exits with 2."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # cp949, for one, has no minus sign
            stream.reconfigure(errors="backslashreplace")
    parser = _parser()
    options = parser.parse_args(arguments)
    root = options.book.resolve()
    if not any((root / name).is_file() for name in ("_config.yml", "_toc.yml")):
        parser.error(
            f"{options.book} is not a Jupyter Book: no _config.yml or _toc.yml"
        )
    for name in ("jobs", "reseed"):
        if (count := getattr(options, name)) is not None and count < 1:
            parser.error(f"--{name} must be at least 1")
    if options.exact and not options.fix:
        parser.error("--exact goes with --fix")
    try:
        report = _checked(load_book(root), options, parser)
    except Refusal as refusal:
        report = Report({}, findings=[refusal.finding])
    except KeyboardInterrupt:
        return 130
    _show(report, options.json)
    return 1 if report.findings else 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="factcheck",
        description="Check every number in a Jupyter Book against its code.",
        epilog="Exit status: 0 if all hold, 1 for findings, 2 for a wrong call.",
    )
    add = parser.add_argument
    add("book", nargs="?", default=".", type=Path, metavar="BOOK_DIR")
    add("--only", action="append", metavar="PAGE", help="check this page; repeatable")
    add("--fresh", action="store_true", help="run every page, ignoring the cache")
    task = parser.add_mutually_exclusive_group().add_argument
    task("--fix", action="store_true", help="rewrite outdated literals")
    task("--reseed", type=int, metavar="N", help="try the claims on N other streams")
    add("--exact", action="store_true", help="also fix what only a tolerance saves")
    add("--json", action="store_true", help="print findings and facts as JSON")
    add("--jobs", type=int, metavar="N", help="most pages to run at once")
    return parser


def _checked(
    book: Book, options: argparse.Namespace, parser: argparse.ArgumentParser
) -> Report:
    how = Options(
        only={_page(book, name, parser) for name in options.only or ()},
        fresh=options.fresh,
        exact=options.exact,
        read_only=bool(options.reseed),
        workers=options.jobs,
        progress=_note,
    )
    first = Check(book, how)
    report = first.report()
    if options.reseed:
        from factcheck.reseed import reseed

        reseed(first, report, options.reseed)
    elif options.fix:
        from factcheck.report.fix import fix

        if changes := list(fix(book.root, report)):
            (sys.stderr if options.json else sys.stdout).writelines(changes)
            executed = report.executed
            report = check(book, replace(how, fresh=False))
            report.executed = sorted({*executed, *report.executed})
    return report


def _page(book: Book, name: str, parser: argparse.ArgumentParser) -> str:
    """A page may be named from the working directory or from the book's root."""
    pages = {unicodedata.normalize("NFC", page): page for page in book.pages}
    paths = Path(name).resolve(), book.root / name
    files = (Path(os.path.relpath(path, book.root)).as_posix() for path in paths)
    found = (pages.get(unicodedata.normalize("NFC", file)) for file in files)
    return next(filter(None, found), None) or parser.error(
        f"{name} is not a page of this book"
    )


def _note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _show(report: Report, as_json: bool) -> None:
    if as_json:
        print(json.dumps(report.as_json(), indent=1))
        return
    for finding in report.findings:
        print(finding)
    sys.stdout.flush()
    _note(report.summary())
