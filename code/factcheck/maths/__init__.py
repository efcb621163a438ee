"""Evaluate TeX as it is printed, and compare it with code. See docs/formulas.md.

    TeX ─ _tokens ─ _rows ─ _parser ─► tree ─ _evaluator ─┐
    code ─ _code ─► points ───────────────────── _trial ──┴─► Trial ─ _agreement

It needs nothing else of factcheck, and loads NumPy and SciPy only for arrays and
integrals.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from factcheck.maths._agreement import Trial, disagreement
from factcheck.maths._tree import FormulaError

if TYPE_CHECKING:
    from factcheck.maths._arithmetic import false_arithmetic, is_arithmetic
    from factcheck.maths._formula import Formula, read_formula
    from factcheck.maths._tokens import is_equation
    from factcheck.maths._trial import try_formula

__all__ = [
    "Formula",
    "FormulaError",
    "Trial",
    "disagreement",
    "false_arithmetic",
    "is_arithmetic",
    "is_equation",
    "read_formula",
    "try_formula",
]

# A verdict from the cache only compares, so the parser is loaded on demand.
_LATER = {
    "Formula": "_formula",
    "false_arithmetic": "_arithmetic",
    "is_arithmetic": "_arithmetic",
    "is_equation": "_tokens",
    "read_formula": "_formula",
    "try_formula": "_trial",
}


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LATER[name]}"), name)
