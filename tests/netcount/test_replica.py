import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize_scalar
from scipy.stats import norm

from netcount import capacity
from netcount.plane import solution_arc
from netcount.replica import (
    all_pass,
    annealed_entropy,
    entropy_at,
    saddle_point,
    second_moment,
)

seeded = settings(derandomize=True, deadline=None, max_examples=25)


@pytest.mark.parametrize(
    ("load", "overlap", "quenched", "annealed"),
    [
        (0.0, 0.0, 0.0, 0.0),
        (0.5, 0.3073931754, -0.3776695751, -0.3466),
        (1.0, 0.5853118518, -0.8558205967, -0.6931),
        (1.5, 0.8217211868, -1.5892082397, -1.0397),
    ],
)
def test_reference_values(load, overlap, quenched, annealed):
    assert saddle_point(load) == pytest.approx((overlap, quenched), abs=5e-11)
    assert annealed_entropy(load) == pytest.approx(annealed, abs=5e-5)


@seeded
@given(st.floats(0.01, 0.99), st.floats(0, 4))
def test_the_saddle_point_is_the_minimum_and_lies_below_annealed(filling, kappa):
    load = filling * capacity(kappa)
    direct = minimize_scalar(
        entropy_at, bounds=(0, 1 - 1e-6), args=(load, kappa), options={"xatol": 1e-9}
    )
    found = saddle_point(load, kappa)
    assert found == pytest.approx((direct.x, direct.fun), abs=1e-6)
    assert found.entropy < annealed_entropy(load, kappa)
    assert entropy_at(0, load, kappa) == pytest.approx(annealed_entropy(load, kappa))


@pytest.mark.parametrize(("q", "kappa"), [(0.3, 0), (0.6, 0.5)])
def test_the_entropy_is_the_limit_of_the_moments(q, kappa):
    load, n = 0.7, 1e-7
    t, weights = np.polynomial.hermite_e.hermegauss(80)
    passes = norm.sf((kappa - math.sqrt(q) * t) / math.sqrt(1 - q))
    determinant = (1 - q) ** (n - 1) * (1 + (n - 1) * q)
    together = np.average(passes**n, weights=weights)
    moment = math.log(determinant) / 2 + load * math.log(together)
    assert entropy_at(q, load, kappa) == pytest.approx(moment / n, abs=1e-6)


@pytest.mark.parametrize("kappa", [0, 0.5, 2, 20])
def test_solutions_merge_exactly_at_the_capacity(kappa):
    assert 1 - 1e-4 < saddle_point(capacity(kappa) * (1 - 1e-5), kappa).overlap < 1
    for load in (capacity(kappa), 2 * capacity(kappa)):
        with pytest.raises(ValueError, match="below the capacity"):
            saddle_point(load, kappa)


@pytest.mark.parametrize("p", [2, 3, 6])
def test_the_exact_averages_on_the_circle(p):
    angles = np.random.default_rng(0).uniform(0, 360, (4000, p))
    volumes = np.array([solution_arc(row).share for row in angles])
    harmonic = sum(1 / k for k in range(1, p))
    for values, exact in [
        (volumes, 2.0**-p),
        (volumes > 0, 2 * p / 2**p),
        (np.log(volumes[volumes > 0]), -math.log(2) - harmonic),
    ]:
        assert abs(values.mean() - exact) <= 4 * values.std() / math.sqrt(len(values))


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (saddle_point, [-0.1], "load"),
        (saddle_point, [math.nan], "load"),
        (saddle_point, [1, -0.5], "kappa"),
        (annealed_entropy, [math.inf], "load"),
        (entropy_at, [1, 0.5], "q must"),
        (entropy_at, [-0.1, 0.5], "q must"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


@pytest.mark.parametrize("q", [0, 0.3, 0.9])
def test_two_replicas_pass_outside_their_wedges(q):
    assert all_pass(2, q) == pytest.approx((math.pi - math.acos(q)) / math.tau)
    assert all_pass(1, q, kappa=0.7) == pytest.approx(norm.sf(0.7))


def test_the_second_moment_of_few_examples_is_known():
    assert second_moment(10, load=0) == pytest.approx((0, 0), abs=1e-8)
    one_example, _ = second_moment(10, load=0.1)
    assert math.exp(10 * one_example) == pytest.approx(1 / 4)
