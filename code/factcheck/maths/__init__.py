"""Evaluate TeX as it is printed, and compare it with code. See docs/formulas.md.

    TeX ─ _tokens ─ _rows ─ _parser ─► tree ─ _evaluator ─┐
    code ─ _code ─► points ───────────────────── _trial ──┴─► Trial ─ _agreement

It needs nothing else of factcheck, and loads NumPy and SciPy only for arrays and
integrals.
"""

from factcheck.maths._agreement import Trial, disagreement
from factcheck.maths._arithmetic import false_arithmetic, is_arithmetic
from factcheck.maths._formula import Formula, read_formula
from factcheck.maths._tokens import is_equation
from factcheck.maths._tree import FormulaError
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
