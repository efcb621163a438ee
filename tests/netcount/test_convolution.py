"""`netcount.convolution` against SciPy, plain loops and the algebra of shifts."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal
from scipy import linalg, ndimage, signal

from netcount.convolution import convolve, convolve_unshared, matrix_of, shift

seeded = settings(derandomize=True, deadline=None, max_examples=40)
AVERAGE = [1 / 4, 1 / 2, 1 / 4]
ROW = np.arange(5.0)


@st.composite
def inputs_and_kernels(draw, kernel_sides=(1, 3, 5)):
    """Rows or images of small integers, so that every sum is exact."""
    axes = range(draw(st.integers(1, 2)))
    shape = tuple(draw(st.integers(5, 8)) for _ in axes)
    window = tuple(draw(st.sampled_from(kernel_sides)) for _ in axes)
    whole = partial(arrays, float, elements=st.integers(-9, 9), fill=st.nothing())
    return draw(whole(shape)), draw(whole(window))


@seeded
@given(inputs_and_kernels(), st.integers(1, 3), st.sampled_from([0, -1.0, "ring"]))
def test_padded_convolution_agrees_with_scipy(case, stride, outside):
    x, kernel = case
    border = {"mode": "constant", "cval": outside}
    if outside == "ring":
        border = {"mode": "wrap"}
    everywhere = ndimage.correlate(x, kernel, **border)
    expected = everywhere[np.ix_(*(range(0, n, stride) for n in x.shape))]
    assert_array_equal(convolve(x, kernel, stride=stride, outside=outside), expected)


@seeded
@given(inputs_and_kernels(kernel_sides=range(1, 6)))
def test_unpadded_convolution_agrees_with_scipy(case):
    expected = signal.correlate(*case, mode="valid", method="direct")
    assert_array_equal(convolve(*case, outside=None), expected)


@pytest.mark.parametrize("stride", [1, 2])
def test_unshared_convolution_agrees_with_a_plain_loop(stride):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(4, 6))
    kernels = rng.normal(size=(4 // stride, 6 // stride, 3, 5))
    expected = np.zeros(kernels.shape[:2])
    for (i, j, a, b), weight in np.ndenumerate(kernels):
        row, column = stride * i + a - 1, stride * j + b - 2
        inside = 0 <= row < 4 and 0 <= column < 6
        expected[i, j] += weight * (x[row, column] if inside else -1)
    assert_allclose(convolve_unshared(x, kernels, stride=stride, outside=-1), expected)


@seeded
@given(inputs_and_kernels())
def test_sharing_is_the_same_kernel_at_every_position(case):
    x, kernel = case
    copies = np.broadcast_to(kernel, x.shape + kernel.shape)
    assert_array_equal(convolve_unshared(x, copies), convolve(x, kernel))


@seeded
@given(inputs_and_kernels(), st.integers(-12, 12), st.sampled_from([0, -1]))
def test_shift_agrees_with_scipy_and_keeps_its_input(case, by, axis):
    x, before = case[0], case[0].copy()
    offsets = np.zeros(x.ndim)
    offsets[axis] = by
    for ring, mode in [(False, "constant"), (True, "grid-wrap")]:
        expected = ndimage.shift(x, offsets, order=0, mode=mode)
        assert_array_equal(shift(x, by, ring=ring, axis=axis), expected)
    assert_array_equal(x, before)


@seeded
@given(inputs_and_kernels(), st.integers(-9, 9))
def test_on_a_ring_convolution_commutes_with_every_shift(case, by):
    x, kernel = case
    layer = partial(convolve, kernel=kernel, outside="ring")
    move = partial(shift, by=by, ring=True)
    assert_array_equal(layer(move(x)), move(layer(x)))


def test_zero_padding_breaks_the_commutation_in_two_corners_only():
    band = matrix_of(partial(convolve, kernel=AVERAGE), 10)
    step = matrix_of(partial(shift, by=1), 10)
    assert np.argwhere(band @ step - step @ band).tolist() == [[0, 0], [9, 9]]


def test_an_impulse_keeps_its_shape_only_under_a_shared_kernel():
    early, late = 4 * np.eye(10)[[2, 6]]
    mixed = [AVERAGE] * 5 + [[0, 1, 0]] * 5
    assert convolve(early, AVERAGE).tolist() == [0, 1, 2, 1, 0, 0, 0, 0, 0, 0]
    assert convolve(late, AVERAGE).tolist() == [0, 0, 0, 0, 0, 1, 2, 1, 0, 0]
    assert_array_equal(convolve_unshared(early, mixed), convolve(early, AVERAGE))
    assert_array_equal(convolve_unshared(late, mixed), late)


def test_a_shared_kernel_makes_a_toeplitz_or_circulant_matrix():
    layer = partial(convolve, kernel=[1, 2, 3])
    assert_array_equal(matrix_of(layer, 4), linalg.toeplitz([2, 1, 0, 0], [2, 3, 0, 0]))
    on_ring = matrix_of(partial(layer, outside="ring"), 4)
    assert_array_equal(on_ring, linalg.circulant([2, 1, 0, 3]))


@seeded
@given(inputs_and_kernels(), st.integers(1, 2))
def test_the_matrix_does_what_the_layer_does(case, stride):
    x, kernel = case
    layer = partial(convolve, kernel=kernel, stride=stride)
    assert_array_equal(matrix_of(layer, *x.shape) @ x.ravel(), layer(x).ravel())


def test_eight_bit_pixels_do_not_wrap_around():
    pixels = np.array([200, 200, 200], dtype=np.uint8)
    assert convolve(pixels, np.ones(3, np.uint8), outside=-1).tolist() == [
        399,
        600,
        399,
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: convolve([1, np.nan], [1]), "x must be finite"),
        (lambda: convolve(ROW, [1j]), "kernel must be .* real numbers"),
        (lambda: convolve([[1, 2], [3]], [[1]]), "x must be a rectangular array"),
        (lambda: convolve([], [1]), "x is empty"),
        (lambda: convolve(ROW, 2), "kernel must be a 1-dimensional array"),
        (lambda: convolve(np.eye(3), AVERAGE), "does not suit"),
        (lambda: convolve(ROW, [1, 1]), "has no centre"),
        (lambda: convolve(ROW, np.ones(6), outside=None), "does not fit"),
        (lambda: convolve(ROW, AVERAGE, stride=0), "stride must be"),
        (lambda: convolve(ROW, AVERAGE, stride=1.5), "stride must be"),
        (lambda: convolve(ROW, AVERAGE, outside="wrap"), "outside must be"),
        (lambda: convolve(ROW, AVERAGE, outside=np.nan), "outside must be"),
        (lambda: convolve_unshared(ROW, AVERAGE), "needs 2 axes"),
        (lambda: convolve_unshared(ROW, [AVERAGE]), r"makes shape \(5, 3\)"),
        (lambda: shift(ROW, 0.5), "by must be an integer"),
        (lambda: shift(ROW, 1, axis=1), "axis 1 is out of bounds"),
        (lambda: matrix_of(np.negative, 0), "each of shape must be at least 1"),
        (lambda: matrix_of(lambda x: x + 1, 4), "only a linear layer"),
        (lambda: matrix_of(lambda x: np.maximum(x, 0), 4), "only a linear layer"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
