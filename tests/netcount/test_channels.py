"""Many channels and pooling: the plain versions, the fast layer and SciPy agree."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage
from scipy.signal import correlate

from netcount.convolution import convolve_channels, pool
from netcount.counts import local_layer
from netcount.layers import Convolution

seeded = settings(derandomize=True, deadline=None, max_examples=30)
few, side = st.integers(1, 3), st.integers(3, 7)
layers = given(
    shape=st.tuples(few, side, side), maps=few, k=few, s=few, p=st.integers(0, 2)
)


def random_layer(shape, maps, k, stride, padding, rng):
    kernels = rng.normal(size=(maps, shape[0], k, k))
    layer = Convolution.over(shape, kernels, stride=stride, padding=padding)
    layer.bias += rng.normal(size=layer.bias.shape)
    return layer


@seeded
@layers
def test_the_loop_the_layer_and_scipy_give_one_answer(shape, maps, k, s, p):
    rng = np.random.default_rng(0)
    layer, x = random_layer(shape, maps, k, s, p, rng), rng.normal(size=shape)
    padded = np.pad(x, [(0, 0), (p, p), (p, p)])
    sums = [correlate(padded, w, "valid")[0, ::s, ::s] for w in layer.kernels]
    plain = convolve_channels(x, layer.kernels, layer.bias.ravel(), stride=s, padding=p)
    np.testing.assert_allclose(plain, sums + layer.bias, atol=1e-12, strict=True)
    np.testing.assert_allclose(layer.forward(x[None])[0], plain, atol=1e-12)
    counted = local_layer(maps, 1, k, shared=True, reads=shape[0], bias_per="map")
    assert layer.parameters == counted.parameters


@seeded
@layers
def test_a_shared_gradient_is_the_sum_over_its_copies(shape, maps, k, s, p):
    rng = np.random.default_rng(0)
    layer, x = random_layer(shape, maps, k, s, p, rng), rng.normal(size=(2, *shape))
    y = layer.forward(x)
    np.testing.assert_allclose(layer.untied().forward(x), y, atol=1e-12)
    dy = rng.normal(size=y.shape)
    kernels, biases = layer.untied().gradients(x, dy)
    sums = kernels.sum(axis=(0, 1)), biases.sum(axis=(1, 2))
    for summed, shared in zip(sums, layer.gradients(x, dy), strict=True):
        np.testing.assert_allclose(summed.ravel(), shared.ravel(), atol=1e-12)


@pytest.mark.parametrize(
    ("keep", "sliding"),
    [("max", ndimage.maximum_filter), ("mean", ndimage.uniform_filter)],
)
@seeded
@given(shape=st.lists(side, min_size=1, max_size=2), k=few, stride=st.none() | few)
def test_pooling_agrees_with_scipy(keep, sliding, shape, k, stride):
    x = np.random.default_rng(0).normal(size=shape)
    whole_windows = tuple(slice(0, n - k + 1, stride or k) for n in shape)
    expected = sliding(x, k, origin=-(k // 2))[whole_windows]
    pooled = pool(x, k, keep=keep, stride=stride)
    np.testing.assert_allclose(pooled, expected, atol=1e-12, strict=True)


X, W = np.ones((2, 4, 4)), np.ones((1, 2, 3, 3))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: convolve_channels(X[0], W, [0]), "x must be a 3-dimensional"),
        (lambda: convolve_channels(X[:1], W, [0]), "w reads 2 channels but x has 1"),
        (lambda: convolve_channels(X, W[..., :2], [0]), "w must hold square"),
        (lambda: convolve_channels(X, W, [0, 0]), "b has 2 biases"),
        (lambda: convolve_channels(X[:, :2], W, [0]), "k = 3 does not fit"),
        (lambda: convolve_channels(X, W, [0], padding=-1), "padding must be"),
        (lambda: Convolution.over((3, 4, 4), W), r"shape \(2, _, _\)"),
        (lambda: Convolution.over(X.shape, W[0]), "kernels must be a 4-dimensional"),
        (lambda: Convolution.over(X.shape, W, stride=0), "stride must be"),
        (lambda: pool([1, 2], 3), "k = 3 does not fit"),
        (lambda: pool([1, 2], 2, stride=0), "stride must be"),
        (lambda: pool([1, 2], 2, keep="sum"), "keep must be"),
        (lambda: pool(X, 2), "a row or an image"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
