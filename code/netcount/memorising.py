"""Experiments on random labels: what is learnt, what could be, and at what margin."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from netcount._checks import Floats, whole_number
from netcount.margin import max_margin
from netcount.separability import is_separable

__all__ = ["random_data", "random_data_sets", "separable_share", "solved_margins"]


def random_data(p: int, n: int, rng: Generator) -> tuple[Floats, Floats]:
    """p standard normal inputs of n numbers each, and labels ±1 by coin toss."""
    x = rng.standard_normal((whole_number("p", p), whole_number("n", n)))
    return x, rng.choice([-1.0, 1.0], p)


def random_data_sets(
    p: int, n: int, trials: int, rng: Generator
) -> Iterator[tuple[Floats, Floats]]:
    """`random_data` for each trial, drawn only when it is needed."""
    return (random_data(p, n, rng) for _ in range(whole_number("trials", trials)))


def separable_share(p: int, n: int, trials: int, rng: Generator) -> float:
    """The share of random data sets that some weights get entirely right.

    >>> separable_share(p=3, n=3, trials=10, rng=np.random.default_rng(0))
    1.0
    """
    data = random_data_sets(p, n, trials, rng)
    return sum(is_separable(x, y) for x, y in data) / trials


def solved_margins(p: int, n: int, trials: int, rng: Generator) -> Floats:
    """The largest margin of each random data set; `ValueError` if one has none."""
    data = random_data_sets(p, n, trials, rng)
    return np.array([max_margin(x, y).margin for x, y in data])
