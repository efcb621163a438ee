import math

import numpy as np
import pytest
from scipy.special import ndtr

from netcount import capacity
from netcount.normal import coin_sums, normal_integral, overlap_matrix, shared_scores


@pytest.mark.parametrize(("power", "moment"), [(0, 1), (1, 0), (2, 1), (3, 0), (6, 15)])
def test_moments(power, moment):
    assert normal_integral(lambda t: t**power) == pytest.approx(moment, abs=1e-9)


@pytest.mark.parametrize("u", [-1e6, -3, 0, 0.5, 10, 30, 1e6])
def test_the_tail_keeps_its_digits_however_small(u):
    assert normal_integral(lambda t: 1, u) == pytest.approx(ndtr(-u), rel=1e-8, abs=0)


@pytest.mark.parametrize("kappa", [0, 0.5, 2])
def test_gardners_integral(kappa):
    integral = normal_integral(lambda t: (t + kappa) ** 2, -kappa)
    assert 1 / integral == pytest.approx(capacity(kappa))


def test_coin_sums_match_adding_one_coin_at_a_time():
    chances = np.ones(1)
    for m in range(1, 40):
        chances = np.convolve(chances, [0.5, 0.5])
        assert coin_sums(m)[0].tolist() == list(range(-m, m + 1, 2))
        np.testing.assert_allclose(coin_sums(m)[1], chances)


def test_many_coins_do_not_overflow():
    sums, chances = coin_sums(50_000)
    assert chances @ sums**2 == pytest.approx(50_000)


@pytest.mark.parametrize("q", [-0.2, 0, 0.6])
def test_the_overlap_matrix_has_two_eigenvalues(q):
    expected = sorted([1 - q] * 3 + [1 + 3 * q])
    np.testing.assert_allclose(np.linalg.eigvalsh(overlap_matrix(4, q)), expected)


@pytest.mark.parametrize("q", [0, 0.3, 0.9, 1])
def test_shared_scores_have_the_overlap_matrix_as_covariance(q):
    draws = 40_000
    h = shared_scores(3, q, draws, np.random.default_rng(0))
    error = math.sqrt(2 / draws)  # a product of two scores has variance at most 2
    np.testing.assert_allclose(h.T @ h / draws, overlap_matrix(3, q), atol=4 * error)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: normal_integral(abs, math.nan), "u must be finite"),
        (lambda: coin_sums(0), "m must be at least 1"),
        (lambda: overlap_matrix(2.5, 0), "n must be an integer"),
        (lambda: shared_scores(2, -0.1, 5, np.random.default_rng(0)), "q must be in"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
