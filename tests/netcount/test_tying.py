import math
from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog

from netcount import cover_count, is_separable, max_margin
from netcount.convolution import convolve
from netcount.memorising import random_data, random_data_sets
from netcount.random_features import pooled_features, pooled_share
from netcount.theory import cover_share
from netcount.tying import (
    block_sum,
    separable_labellings,
    tied_part,
    tied_share,
    with_shifts,
)

SHAPES = [(4, 2), (6, 2), (12, 3), (5, 1), (5, 5)]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def near(share, exact, trials):
    return abs(share - exact) <= 4 * math.sqrt(exact * (1 - exact) / trials)


@pytest.mark.parametrize(("n", "k"), SHAPES)
def test_repeated_weights_on_x_are_one_block_on_the_block_sum(n, k, rng):
    x, v = rng.standard_normal((7, n)), rng.standard_normal(k)
    assert np.allclose(x @ np.tile(v, n // k), block_sum(x, k) @ v)


@pytest.mark.parametrize(("n", "k"), SHAPES)
def test_the_tied_part_is_the_nearest_tied_vector_and_the_mean_shift(n, k, rng):
    w, basis = rng.standard_normal(n), np.tile(np.eye(k), n // k).T
    assert np.allclose(tied_part(w, k), basis @ np.linalg.lstsq(basis, w)[0])
    assert np.allclose(tied_part(w, k), with_shifts([w], [1], k)[0].mean(axis=0))


def test_tying_by_equality_constraints_gives_the_same_verdicts(rng):
    n, k, p = 6, 2, 4
    ties = np.eye(n) - np.roll(np.eye(n), k, axis=1)
    verdicts = set()
    for x, y in random_data_sets(p, n, 30, rng):
        margins = -y[:, None] * x, -np.ones(p)
        found = linprog(np.zeros(n), *margins, ties, np.zeros(n), (None, None)).success
        assert is_separable(block_sum(x, k), y) == found
        verdicts.add(found)
    assert verdicts == {True, False}


@pytest.mark.parametrize(("p", "k"), [(1, 2), (3, 2), (5, 1), (6, 3)])
def test_counted_labellings_follow_cover_with_k_for_n(p, k, rng):
    x = rng.standard_normal((p, 4 * k))
    assert separable_labellings(block_sum(x, k)) == cover_count(p, k)


@pytest.mark.parametrize("n", [5, 40])
def test_the_tied_share_does_not_depend_on_n(n, rng):
    assert near(tied_share(11, n, 5, 200, rng), cover_share(11, 5), 200)


def test_shifted_copies_allow_just_the_labellings_that_tying_does(rng):
    x = rng.standard_normal((5, 6))
    for y in product([1, -1], repeat=5):
        assert is_separable(*with_shifts(x, y, 2)) == is_separable(block_sum(x, 2), y)


def test_the_largest_margin_on_shifted_copies_is_the_tied_one(rng):
    x, y = random_data(4, 12, rng)
    free, tied = max_margin(*with_shifts(x, y, 4)), max_margin(block_sum(x, 4), y)
    assert np.allclose(free.weights, np.tile(tied.weights, 3) / math.sqrt(3))


def test_pooled_features_are_convolution_relu_and_mean(rng):
    x, kernels = rng.standard_normal((3, 8)), rng.standard_normal((4, 5))
    maps = [[convolve(row, kernel, outside="ring") for kernel in kernels] for row in x]
    assert np.allclose(pooled_features(x, kernels), np.maximum(maps, 0).mean(axis=2))


@pytest.mark.parametrize("n", [8, 32])
def test_the_pooled_share_counts_channels_and_not_positions(n, rng):
    assert near(pooled_share(13, n, 6, 200, rng), cover_share(13, 6), 200)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (block_sum, [[[1, 2, 3]], 2], "2 does not divide 3"),
        (block_sum, [[1, 2], 2], "x must be a 2-dimensional"),
        (tied_part, [[1, 2], 0], "k must be at least 1"),
        (with_shifts, [[[1, 2]], [0], 1], "labels y must be"),
        (separable_labellings, [np.ones((17, 2))], "x may have at most 16 rows"),
        (tied_share, [3, 4, 2, 0, None], "trials must be at least 1"),
        (pooled_features, [[[1, 2]], [[1, 2, 3]]], "kernels of 3 cells do not fit"),
        (pooled_share, [3, 8, 0, 5, None], "channels must be at least 1"),
    ],
)
def test_bad_arguments_are_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
