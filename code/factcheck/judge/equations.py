"""What `formulas` asks of an equation that no marker evaluates."""

from collections.abc import Iterable
from dataclasses import replace

from factcheck import maths
from factcheck.read.texts import HIDDEN, MARKED, Text
from factcheck.results import Finding


def as_printed(formula: Text, shown: Iterable[str]) -> str:
    """Its TeX on one line, with what each marker shows."""
    head, *rest = formula.content.split(MARKED)
    tex = head + "".join(map("".join, zip(shown, rest, strict=False)))
    return " ".join(tex.split())


def is_true_arithmetic(tex: str) -> bool:
    """Whether it is an equation of numbers alone that holds, and so needs no marker."""
    return is_arithmetic(tex) and not maths.false_arithmetic(tex)


def is_arithmetic(tex: str) -> bool:
    """Whether it is an equation of numbers alone."""
    return maths.is_equation(tex) and maths.is_arithmetic(tex)


def settle(formula: Text) -> tuple[bool, Finding | None]:
    """Whether the formula's numerals need no finding of their own, and its finding."""
    roles = {marker.statement.role for _, marker in formula.markers}
    if roles & {"formula", "given"} or HIDDEN in formula.content:
        return False, None  # what is hidden is a malformed marker, reported as such
    tex = as_printed(formula, (marker.tex for _, marker in formula.markers))
    if is_arithmetic(tex):
        fault = maths.false_arithmetic(tex)
        return True, _finding(formula, tex, fault) if fault else None
    if roles - {"plain"} or not (formula.kind == "display" or maths.is_equation(tex)):
        return False, None
    shown = tex if len(tex) <= 60 else tex[:59] + "…"
    advice = "put it in {formula}, or in {given} if it is a definition"
    finding = _finding(formula, tex, f"`{shown}` is unchecked; {advice}")
    return True, replace(finding, between=("", ""))


def _finding(formula: Text, tex: str, message: str) -> Finding:
    start = len(formula.content) - len(formula.content.lstrip())
    return Finding(formula.file, formula.line_at(start), "formula", message, tex)
