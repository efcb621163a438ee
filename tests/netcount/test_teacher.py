import math

import numpy as np
import pytest

from netcount.teacher import (
    generalization_error,
    hebb_lesson,
    hebb_overlap,
    hebb_overlap_spread,
    hebb_student,
    overlap,
    teacher_examples,
)


def test_the_hebb_student_adds_signed_inputs():
    assert hebb_student([[1, 2], [3, 5]], [1, -1]).tolist() == [-2, -3]


def test_overlap_is_a_cosine_at_any_length():
    assert overlap([3e200, 4e200], [1e-200, 0]) == pytest.approx(0.6)
    assert generalization_error(overlap([1, 1, 1], [1, 1, 1])) == 0


@pytest.mark.parametrize("r", [-0.9, 0, 0.62, 0.99])
def test_the_wedge_formula_equals_counted_errors(r):
    x, y = teacher_examples([1, 0, 0], 100_000, np.random.default_rng(0))
    counted = np.mean(np.sign(x @ [r, 0, math.sqrt(1 - r * r)]) != y)
    error = generalization_error(r)
    assert abs(counted - error) < 4 * math.sqrt(error * (1 - error) / len(y))


def test_the_books_hebb_students_are_within_four_deviations():
    rng, tests = np.random.default_rng(0), 20_000
    for load, r, r_sd, error in [
        (1, 0.624, 0.018, 0.285),
        (5, 0.872, 0.007, 0.162),
        (10, 0.930, 0.004, 0.120),
    ]:
        lesson = hebb_lesson(500 * load, 500, tests, rng)
        assert round(hebb_overlap(load), 3) == r
        assert abs(lesson.overlap - r) < 4 * r_sd
        # The error inherits the overlap's spread, and adds that of a finite test.
        inherited = r_sd / (math.pi * math.sqrt(1 - r * r))
        error_sd = math.hypot(inherited, math.sqrt(error * (1 - error) / tests))
        assert abs(lesson.error - error) < 4 * error_sd


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (overlap, [[0, 0], [1, 0]], "student is all zeros"),
        (overlap, [[1, 0], [1, 0, 0]], "student has 2 weights, teacher 3"),
        (generalization_error, [1.1], r"in \[-1, 1\]"),
        (hebb_overlap, [-1], "must be at least 0"),
    ],
)
def test_bad_arguments_are_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


@pytest.mark.parametrize("p", [100, 500])
def test_the_overlap_spreads_as_predicted(p):
    rng, trials = np.random.default_rng(0), 200
    overlaps = [hebb_lesson(p, 100, 1, rng).overlap for _ in range(trials)]
    four_errors = 4 / np.sqrt(2 * trials)
    assert np.std(overlaps) == pytest.approx(hebb_overlap_spread(p, 100), four_errors)
