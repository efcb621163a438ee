"""Layers, losses and backpropagation, against finite differences and SciPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special
from scipy.signal import correlate2d

from netcount import bars, xor, zipcode
from netcount.layers import (
    Convolution,
    Dense,
    LocallyConnected,
    MaxOverPositions,
    ScaledTanh,
    Windows,
)
from netcount.network import (
    Examples,
    Network,
    backpropagate,
    cross_entropy,
    logistic_loss,
    softmax,
    squared_error,
)

windows = st.builds(
    Windows,
    shape=st.tuples(st.integers(1, 3), st.integers(3, 6), st.integers(3, 6)),
    size=st.tuples(st.integers(1, 3), st.integers(1, 3)),
    stride=st.integers(1, 3),
    padding=st.integers(0, 2),
    fill=st.sampled_from([0.0, -1.0]),
)


def convolution(window, rng, maps=2):
    """Each map reads all input maps but one, where there are several."""
    read = max(window.shape[0] - 1, 1)
    sources = np.array([rng.permutation(window.shape[0])[:read] for _ in range(maps)])
    kernels = rng.normal(size=(maps, read, *window.size))
    return Convolution(window, kernels, rng.normal(size=(maps, 1, 1)), sources)


def locally_connected(window, rng, maps=2):
    taps = window.shape[0] * window.size[0] * window.size[1]
    kernels = rng.normal(size=(*window.positions, maps, taps))
    return LocallyConnected(window, kernels, rng.normal(size=(maps, *window.positions)))


def assert_gradient(function, array, gradient, rng, step=1e-6):
    """Compare slopes along random directions, which involve every entry."""
    assert gradient.shape == array.shape
    start = array.copy()
    for direction in rng.normal(size=(3, *array.shape)):
        array[...] = start + step * direction
        ahead = function()
        array[...] = start - step * direction
        slope = (ahead - function()) / (2 * step)
        assert np.sum(gradient * direction) == pytest.approx(slope, rel=1e-5, abs=1e-7)
    array[...] = start


@pytest.mark.parametrize(
    ("build", "loss", "shape", "labels"),
    [
        (lambda rng: xor.with_hidden_layer(8, rng), logistic_loss, (2,), [1, -1, 1]),
        (bars.mlp, logistic_loss, (16, 16), [1, -1, 1]),
        (bars.shared, logistic_loss, (16, 16), [1, -1, 1]),
        (bars.unshared, logistic_loss, (16, 16), [1, -1, 1]),
        (zipcode.convolutional, squared_error, (16, 16), [0, 9, 4]),
        (zipcode.dense, squared_error, (16, 16), [0, 9, 4]),
        (zipcode.dense, cross_entropy, (16, 16), [0, 9, 4]),
    ],
)
def test_every_network_of_the_book_has_right_gradients(build, loss, shape, labels):
    rng = np.random.default_rng(0)
    network, x, labels = build(rng), rng.normal(size=(3, *shape)), np.array(labels)
    for array in network.arrays:  # away from the special first values
        array += rng.normal(0, 0.1, array.shape)
    _, gradients = backpropagate(network, loss, x, labels)
    for array, gradient in zip(network.arrays, gradients, strict=True):
        assert np.abs(gradient).max() > 1e-5
        assert_gradient(
            lambda: loss(network.outputs(x), labels)[0], array, gradient, rng
        )


@pytest.mark.parametrize("build", [convolution, locally_connected])
@given(window=windows)
def test_local_layers_have_right_gradients_in_any_geometry(build, window):
    rng = np.random.default_rng(0)
    layer, x = build(window, rng), rng.normal(size=(2, *window.shape))
    y = layer.forward(x)
    dy = rng.normal(size=y.shape)
    gradients = layer.backward(x, y, dy), *layer.gradients(x, dy)
    for array, gradient in zip((x, *layer.arrays), gradients, strict=True):
        assert_gradient(lambda: np.sum(layer.forward(x) * dy), array, gradient, rng)


@given(windows)
def test_convolution_agrees_with_scipy(window):
    rng = np.random.default_rng(0)
    layer, x = convolution(window, rng), rng.normal(size=window.shape)
    padded = [np.pad(plane, window.padding, constant_values=window.fill) for plane in x]
    for m, feature_map in enumerate(layer.forward(x[None])[0]):
        pairs = zip(layer.sources[m], layer.kernels[m], strict=True)
        full = sum(correlate2d(padded[s], kernel, "valid") for s, kernel in pairs)
        expected = full[:: window.stride, :: window.stride] + layer.bias[m]
        np.testing.assert_allclose(feature_map, expected, atol=1e-12)


def test_an_unshared_layer_with_equal_kernels_is_a_convolution():
    rng = np.random.default_rng(0)
    shared, local = bars.shared(rng), bars.unshared(rng)
    local.layers[0].kernels[...] = shared.layers[0].kernels.squeeze()
    x = rng.normal(size=(5, 16, 16))
    np.testing.assert_allclose(local.outputs(x), shared.outputs(x))


def test_tied_maxima_share_one_gradient():
    layer, x = MaxOverPositions(), np.ones((1, 1, 2, 2))
    dx = layer.backward(x, layer.forward(x), np.array([[8.0]]))
    assert dx.ravel().tolist() == [2, 2, 2, 2]


def test_scaled_tanh_keeps_the_targets_in_place():
    y = ScaledTanh().forward(np.array([-1.0, 1.0]))
    np.testing.assert_allclose(y, [-1, 1], atol=1e-4)


def test_losses_have_their_textbook_values():
    assert logistic_loss(np.zeros((1, 1)), np.array([1]))[0] == pytest.approx(np.log(2))
    assert squared_error(np.array([[1.0, 1.0]]), np.array([0]))[0] == 2


def test_the_logistic_loss_survives_huge_outputs():
    loss, gradient = logistic_loss(np.array([[1e4], [1e4]]), np.array([1, -1]))
    assert (loss, gradient.ravel().tolist()) == (5e3, [0, 0.5])


@pytest.mark.parametrize("scale", [1, 1e4])
def test_softmax_and_cross_entropy_agree_with_scipy(scale):
    scores, labels = np.random.default_rng(0).normal(0, scale, (3, 4)), [3, 0, 3]
    np.testing.assert_allclose(softmax(scores), special.softmax(scores, axis=1))
    expected = -special.log_softmax(scores, axis=1)[range(3), labels].mean()
    assert cross_entropy(scores, np.array(labels))[0] == pytest.approx(expected)


def test_the_logistic_loss_is_the_cross_entropy_of_two_answers():
    s, y = np.array([[-2.0], [0.5], [3.0]]), np.array([1, -1, 1])
    loss, gradient = cross_entropy(np.hstack([0 * s, s]), (y + 1) // 2)
    assert loss == pytest.approx(logistic_loss(s, y)[0])
    np.testing.assert_allclose(gradient[:, 1:], logistic_loss(s, y)[1])


def test_outputs_do_not_depend_on_how_many_are_asked_at_once():
    rng = np.random.default_rng(0)
    network, x = Network(Dense.random(3, 2, rng)), rng.normal(size=(251, 3))
    np.testing.assert_allclose(network.outputs(x), x @ network.arrays[0])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Examples([[0], [1]], [1]), "2 inputs but 1 labels"),
        (lambda: Examples([[np.nan]], [1]), "finite"),
        (lambda: Examples([0, 1], [1, 1]), "2-dimensional"),
        (lambda: Examples([[0]], [0.5]), "whole numbers"),
        (lambda: logistic_loss(np.zeros((1, 1)), np.array([0])), "±1"),
        (lambda: squared_error(np.zeros((1, 10)), np.array([10])), "from 0 to 9"),
        (lambda: cross_entropy(np.zeros((1, 3)), np.array([-1])), "from 0 to 2"),
        (lambda: cross_entropy(np.zeros((2, 3)), np.array([0])), "row for each"),
        (lambda: softmax([1, np.nan]), "scores must be finite"),
        (lambda: softmax([]), "scores is empty"),
        (lambda: xor.by_hand().outputs(np.zeros((1, 3))), "2 numbers"),
        (lambda: xor.with_hidden_layer(0, np.random.default_rng(0)), "at least 1"),
        (lambda: Windows((1, 4, 4), (1, 1)).gather(np.zeros((1, 2, 8))), "shaped"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_one_example_goes_backward_without_its_axis():
    layer = Dense([[2], [3]], [1])
    assert layer.backward([1, 10], [33], [-1]).tolist() == [-2, -3]
