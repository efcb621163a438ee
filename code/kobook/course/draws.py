"""An exercise's numbers: the instance that the book prints, and all the others."""

import hashlib
import inspect
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from types import SimpleNamespace
from typing import Any, TypeVar

Value = TypeVar("Value")
Solver = Callable[..., Mapping[str, Any]]

MOST_DRAWS = 2_000

_confirmed: ContextVar[list[Any]] = ContextVar("confirmed")


class Degenerate(Exception):
    """These parameters make no good exercise."""


def exclude(condition: object) -> None:
    """Leave out the draws for which the condition is true."""
    if condition:
        raise Degenerate("the printed instance is excluded")


def confirm(value: Value, second_route: Any, within: float = 0.0) -> Value:
    """`value`, once a second route has given the same. `within` is for simulations."""
    import numpy as np

    ours, theirs = (np.asarray(each, float) for each in (value, second_route))
    is_whole = isinstance(value, int) and isinstance(second_route, int) and not within
    agree = ours.shape == theirs.shape and np.allclose(
        ours, theirs, rtol=1e-9, atol=within or 1e-12
    )
    if not agree or (is_whole and value != second_route):
        raise ValueError(f"the two routes disagree: {value} and {second_route}")
    _confirmed.get([]).extend(ours.ravel().tolist())
    return value


class Draw(SimpleNamespace):
    """One instance. Its attributes are what the exercise's function returned."""

    parameters: dict[str, Any]
    confirmed: list[float]  #: the values that had a second route


class Exercise(Draw):
    """The instance that the book prints, which can also make the others."""

    def __init__(self, solve: Solver, ranges: Mapping[str, Iterable[Any]]) -> None:
        self._solve = solve
        self._ranges = {name: list(values) for name, values in ranges.items()}
        arguments = inspect.signature(solve).parameters.values()
        printed = {each.name: each.default for each in arguments}
        if printed.keys() != ranges.keys():
            raise ValueError("give each parameter a range, and a default to print")
        for name, value in printed.items():
            if value not in self._ranges[name]:
                raise ValueError(f"the default of {name} is not in its range")
        if math.prod(map(len, self._ranges.values())) > MOST_DRAWS:
            raise ValueError(f"the ranges give more than {MOST_DRAWS:,} draws")
        vars(self).update(vars(self._drawn(printed)))

    def _drawn(self, parameters: dict[str, Any]) -> Draw:
        confirmed: list[float] = []
        token = _confirmed.set(confirmed)
        try:
            results = self._solve(**parameters)
        except (ArithmeticError, LookupError, TypeError, ValueError) as error:
            raise ValueError(
                f"{self._solve.__name__}({parameters}): {error}"
            ) from error
        finally:
            _confirmed.reset(token)
        if taken := results.keys() & {"parameters", "confirmed"}:
            raise ValueError(f"{self._solve.__name__} needs another name for {taken}")
        return Draw(
            **{**parameters, **results}, parameters=parameters, confirmed=confirmed
        )

    def _sound(self, grid: Iterable[tuple[Any, ...]]) -> Iterator[Draw]:
        for values in grid:
            try:
                yield self._drawn(dict(zip(self._ranges, values, strict=True)))
            except Degenerate:
                continue

    def every_draw(self) -> Iterator[Draw]:
        """The whole range, without the excluded draws."""
        return self._sound(itertools.product(*self._ranges.values()))

    def draw_for(self, key: str) -> Draw:
        """A draw that depends on the key alone, on any machine and Python."""
        grid = list(itertools.product(*self._ranges.values()))

        def place(attempt: int) -> int:
            digest = hashlib.sha256(f"{attempt} {key}".encode()).digest()
            return int.from_bytes(digest) % len(grid)

        # This ends, since the printed instance at least is not excluded.
        return next(self._sound(grid[place(n)] for n in itertools.count()))


def exercise(**ranges: Iterable[Any]) -> Callable[[Solver], Exercise]:
    """Turn a function that solves an exercise into the instance of its defaults.

    >>> @exercise(n=range(3, 30))
    ... def pairs(n=5):
    ...     count = confirm(n * (n - 1) // 2, sum(range(n)))
    ...     return locals()
    >>> pairs.n, pairs.count, len(list(pairs.every_draw()))
    (5, 10, 27)
    """
    return lambda solve: Exercise(solve, ranges)
