"""Finite differences and sensitivities, against calculus and against nudged inputs."""

import numpy as np
import pytest

from netcount import xor, zipcode
from netcount.counts import receptive_field
from netcount.gradients import finite_differences, sensitivities
from netcount.layers import Dense
from netcount.network import Examples, Network, backpropagate, logistic_loss

ONE = Examples([[1, -1]], [1])


def test_finite_differences_give_the_gradients_worked_by_hand():
    slopes = finite_differences(xor.half_trained(), logistic_loss, ONE)
    by_hand = [[[-1 / 4, 0], [1 / 4, 0]], [-1 / 4, 0], [[-1], [0]], [-1 / 2]]
    for slope, expected in zip(slopes, by_hand, strict=True):
        np.testing.assert_allclose(slope, expected, atol=1e-9)


def test_a_tenth_of_the_step_leaves_a_hundredth_of_the_error():
    network = Network(Dense(np.array([[0.7], [-0.2]]), np.array([0.3])))
    exact = backpropagate(network, logistic_loss, ONE.inputs, ONE.labels)[1][0]
    coarse, fine = (
        finite_differences(network, logistic_loss, ONE, step)[0] - exact
        for step in (1e-2, 1e-3)
    )
    np.testing.assert_allclose(coarse / fine, 100, rtol=1e-3)


def test_a_failing_loss_leaves_the_network_as_it_was():
    network = xor.by_hand()
    with pytest.raises(ValueError, match="labels ±1"):
        finite_differences(network, logistic_loss, Examples([[1, 1]], [7]))
    np.testing.assert_array_equal(network.arrays[0], xor.by_hand().arrays[0])


def test_a_unit_of_h2_responds_to_its_receptive_field_and_to_nothing_else():
    rng = np.random.default_rng(0)
    h1_and_h2 = Network(*zipcode.convolutional(rng).layers[:4])
    x, step, unit = rng.normal(size=(16, 16)), 1e-6, (5, 2, 2)
    nudges = step * np.eye(x.size).reshape(-1, *x.shape)
    change = h1_and_h2.outputs(x + nudges) - h1_and_h2.outputs(x - nudges)
    slopes = sensitivities(h1_and_h2, x, unit)
    np.testing.assert_allclose(slopes.ravel(), change[:, *unit] / (2 * step), atol=1e-8)
    assert np.count_nonzero(slopes) == receptive_field([5, 5], [2, 2]) ** 2 == 169


COARSE = Network(Dense(np.ones((2, 1), np.float32), np.zeros(1)))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: finite_differences(xor.by_hand(), logistic_loss, ONE, 0), "step must"),
        (lambda: finite_differences(COARSE, logistic_loss, ONE), "float64"),
        (lambda: sensitivities(xor.by_hand(), [1, 1], (1,)), r"unit \(1,\) is not"),
        (lambda: sensitivities(xor.by_hand(), [1, 1], (0, 0)), "unit"),
        (lambda: sensitivities(xor.by_hand(), [1, np.inf], (0,)), "x must be finite"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
