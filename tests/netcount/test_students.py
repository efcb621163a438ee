import math

import numpy as np
import pytest

from netcount.students import (
    least_squares_finite_error,
    least_squares_overlap,
    least_squares_student,
    max_margin_overlap,
    student_errors,
)
from netcount.teacher import generalization_error, hebb_overlap, teacher_examples
from netcount.tied_students import (
    crossing,
    finite_error,
    hebb_errors,
    partly_tied_teacher,
    tied_error,
    tied_overlap,
)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def near(errors, theory):
    standard_error = errors.std(ddof=1) / math.sqrt(len(errors))
    return abs(errors.mean() - theory) < 4 * standard_error


@pytest.mark.parametrize("rho", [0, 0.3, 0.9, 1])
def test_the_teacher_has_length_one_and_a_shadow_of_length_rho(rho, rng):
    teacher = partly_tied_teacher(12, 3, rho, rng)
    basis = np.tile(np.eye(3), 4) / 2  # orthonormal rows
    assert np.linalg.norm(teacher) == pytest.approx(1)
    assert np.linalg.norm(basis @ teacher) == pytest.approx(rho)


@pytest.mark.parametrize(
    ("p", "k", "rho"), [(200, 20, 1), (1000, 20, 0.9), (7, 3, 0.2)]
)
def test_the_tied_overlap_has_its_closed_form(p, k, rho):
    closed = rho**2 / math.sqrt(rho**2 + math.pi * k / (2 * p))
    assert tied_overlap(p, k, rho) == pytest.approx(closed)


@pytest.mark.parametrize("rho", [1, 0.7])
def test_taught_students_meet_the_corrected_theory(rho, rng):
    errors = hebb_errors([300, 100], 60, 10, rho, 300, rng)
    for i, p in enumerate([300, 100]):
        assert near(errors.free[:, i], finite_error(p, 60))
        assert near(errors.tied[:, i], finite_error(p, 10, rho))
    assert errors.tied.min() >= math.acos(rho) / math.pi


def test_the_corrections_vanish_with_size():
    big = 10**5
    assert finite_error(3 * big, big, 0.9) == pytest.approx(tied_error(3, 1, 0.9), 1e-4)
    for load in (0.5, 2):
        limit = generalization_error(least_squares_overlap(load))
        finite = least_squares_finite_error(int(load * big), big)
        assert finite == pytest.approx(limit, 1e-4)


@pytest.mark.parametrize(
    ("n", "k", "rho"), [(200, 20, 0.9), (60, 3, 0.5), (8, 4, 0.99)]
)
def test_the_crossing_has_its_closed_form(n, k, rho):
    closed = math.pi * (rho**4 * n - k) / (2 * rho**2 * (1 - rho**2))
    assert crossing(n, k, rho) == pytest.approx(closed)


def test_curves_that_never_cross():
    assert [crossing(200, 20, rho) for rho in (0, 0.56, 1)] == [0, 0, math.inf]


@pytest.mark.parametrize("p", [3, 6, 15])
def test_least_squares_is_where_gradient_descent_from_zero_ends(p, rng):
    x, y = teacher_examples(np.ones(6), p, rng)
    x, y = np.vstack([x, x[0]]), np.append(y, y[0])  # a repeat makes the rows dependent
    step = np.eye(7)
    step[:6] -= x.T @ np.column_stack([x, -y]) / np.linalg.norm(x) ** 2
    descended = np.linalg.matrix_power(step, 2**20)[:6, 6]
    assert np.allclose(least_squares_student(x, y), descended)


@pytest.mark.parametrize("a", [0, 0.3, 0.95, 1, 1.05, 7])
def test_the_least_squares_overlap_has_its_closed_form(a):
    below, above = (
        2 * a * (1 - a) / (math.pi - 2 * a),
        2 * (a - 1) / (math.pi + 2 * a - 4),
    )
    assert least_squares_overlap(a) ** 2 == pytest.approx(below if a < 1 else above)


@pytest.mark.parametrize("p", [30, 60, 63, 180])
def test_the_three_students_meet_their_theories(p, rng):
    errors = student_errors(p, 60, 60, rng)
    assert near(errors["hebb"], finite_error(p, 60))
    assert near(errors["least_squares"], least_squares_finite_error(p, 60))
    assert near(errors["max_margin"], generalization_error(max_margin_overlap(p / 60)))


def test_maximum_margin_starts_as_hebb_and_ends_falling_like_one_over_the_load():
    errors = [generalization_error(max_margin_overlap(load)) for load in (50, 100)]
    assert max_margin_overlap(0.01) == pytest.approx(hebb_overlap(0.01), 0.01)
    assert errors[0] / errors[1] == pytest.approx(2, 0.01)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (partly_tied_teacher, [4, 4, 0.5, np.random.default_rng(0)], "rho is 1"),
        (tied_overlap, [10, 2, 1.1], r"rho must be in \[0, 1\]"),
        (tied_overlap, [-1, 2], "p must be at least 0"),
        (finite_error, [10, 1], "k must be at least 2"),
        (crossing, [20, 20, 0.9], "k must be less than n"),
        (hebb_errors, [[], 4, 2, 1, 3, None], "sizes is empty"),
        (hebb_errors, [[5, 0], 4, 2, 1, 3, None], "each of sizes must be at least 1"),
        (student_errors, [3, 4, 0, None], "trials must be at least 1"),
        (least_squares_student, [[[1, 2]], [1, 1]], "x has 1 rows but y has 2"),
        (least_squares_overlap, [-1], "load must be at least 0"),
        (least_squares_finite_error, [1, 5], "p must be at least 2"),
        (max_margin_overlap, [0], "load must be in"),
    ],
)
def test_bad_arguments_are_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
