"""A teacher perceptron labels the inputs, and a student learns from its examples."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from netcount._checks import (
    Floats,
    finite_array,
    finite_number,
    signed_inputs,
    whole_number,
)
from netcount._scaling import unit_vector

__all__ = [
    "Lesson",
    "generalization_error",
    "hebb_lesson",
    "hebb_overlap",
    "hebb_overlap_spread",
    "hebb_student",
    "overlap",
    "teacher_examples",
]


@dataclass(frozen=True)
class Lesson:
    """A student's overlap with its teacher, and its share of errors on new inputs."""

    overlap: float
    error: float


def teacher_examples(
    teacher: ArrayLike, p: int, rng: Generator
) -> tuple[Floats, Floats]:
    """p standard normal inputs x, and the labels y = sign(x·teacher)."""
    direction = _direction("teacher", teacher)
    x = rng.standard_normal((whole_number("p", p), len(direction)))
    return x, np.where(x @ direction > 0, 1.0, -1.0)


def hebb_student(x: ArrayLike, y: ArrayLike) -> Floats:
    """The Hebb rule: w = Σ y·x, over all examples, right or wrong.

    >>> hebb_student([[1, 2], [3, 1]], [1, -1]).tolist()
    [-2.0, 1.0]
    """
    weights: Floats = signed_inputs(x, y).sum(axis=0)
    return weights


def overlap(student: ArrayLike, teacher: ArrayLike) -> float:
    """R = cos θ, for the angle θ between two weight vectors."""
    first, second = _direction("student", student), _direction("teacher", teacher)
    if len(first) != len(second):
        raise ValueError(f"student has {len(first)} weights, teacher {len(second)}")
    return float(np.clip(first @ second, -1, 1))


def generalization_error(r: float) -> float:
    """θ/π = arccos(R)/π: how often student and teacher differ on a new input.

    >>> round(generalization_error(0.62), 3)
    0.287
    """
    if abs(finite_number("r", r)) > 1:
        raise ValueError(f"the overlap r must be in [-1, 1], not {r}")
    return math.acos(r) / math.pi


def hebb_overlap(load: float) -> float:
    """R = (1 + π/(2α))^(−1/2): the Hebb student's overlap at load α, as N → ∞.

    >>> round(hebb_overlap(1), 3)
    0.624
    """
    if finite_number("load", load) < 0:
        raise ValueError(f"load must not be negative, not {load}")
    return math.sqrt(load / (load + math.pi / 2))


def hebb_overlap_spread(p: int, n: int) -> float:
    """The standard deviation of R from one set of examples to the next, for large N.

    R depends on the ratio of two lengths. Along the teacher the relative variance is
    (π/2 − 1)/P, and across it 1/(2N).

    >>> round(hebb_overlap_spread(500, 500), 3)
    0.018
    """
    r = hebb_overlap(whole_number("p", p) / whole_number("n", n))
    return r * (1 - r * r) * math.sqrt((math.pi / 2 - 1) / p + 1 / (2 * n))


def hebb_lesson(p: int, n: int, test_size: int, rng: Generator) -> Lesson:
    """Draw a teacher, teach a student p examples, and test it on new inputs."""
    teacher = rng.standard_normal(whole_number("n", n))
    student = hebb_student(*teacher_examples(teacher, p, rng))
    x, y = teacher_examples(teacher, whole_number("test_size", test_size), rng)
    return Lesson(overlap(student, teacher), float(np.mean(y * (x @ student) <= 0)))


def _direction(name: str, weights: ArrayLike) -> Floats:
    vector = finite_array(name, weights, ndim=1)
    if not vector.any():
        raise ValueError(f"{name} is all zeros, so it has no direction")
    return unit_vector(vector)
