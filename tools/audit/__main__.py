"""Change every checked literal and formula, and plant a fault in each computing module.

Exits with 1 if the book fails to notice any of them.
"""

import argparse
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from factcheck.check import Check, Options
from factcheck.read.book import load_book
from tools.audit import faults, formulas, literals


def _all_noticed(name: str, trials: Iterable[tuple[bool, str]], each: bool) -> bool:
    outcomes = []
    for noticed, description in trials:
        outcomes.append(noticed)
        if each or not noticed:
            print("noticed " if noticed else "SURVIVED", description, flush=True)
    print(f"{name}: {sum(outcomes):,} of {len(outcomes):,} noticed", flush=True)
    return bool(outcomes) and all(outcomes)


def main(arguments: list[str] | None = None) -> int:
    """Audit a book that passes its check."""
    parser = argparse.ArgumentParser(prog="python -m tools.audit", description=__doc__)
    add = parser.add_argument
    add("book", nargs="?", default=".", type=Path, metavar="BOOK_DIR")
    add("--plan", type=Path, default=Path(__file__).with_name("faults.toml"))
    add("--module", action="append", help="plant only this module's faults")
    options = parser.parse_args(arguments)
    book, plan = load_book(options.book.resolve()), faults.load_plan(options.plan)
    if gaps := plan.gaps(book.root):
        print(*(f"{options.plan}: {gap}" for gap in gaps), sep="\n")
        return 1
    check = Check(book, Options(progress=print))
    report = check.report()
    if report.findings:
        print(*report.findings, "The book must pass before it is audited.", sep="\n")
        return 1
    if options.module:
        plan = replace(
            plan, faults=[f for f in plan.faults if f.module in options.module]
        )
    passed = True
    if not options.module:
        passed &= _all_noticed("Changed literals", literals.audit(check, report), False)
        if any(each.fact.kind == "formula" for each in report.shown()):
            passed &= _all_noticed("Mutated formulas", formulas.audit(check), False)
    planted = faults.audit(book.root, plan, report)
    return 0 if _all_noticed("Planted faults", planted, each=True) and passed else 1


if __name__ == "__main__":
    sys.exit(main())
