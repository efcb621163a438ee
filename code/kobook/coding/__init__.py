"""Coding exercises: the checker, and the proof that an exercise is sound.

A downloaded notebook imports `check` from here, so this needs NumPy and nothing else.
"""

from kobook.coding.checker import check

__all__ = ["check"]
