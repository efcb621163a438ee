"""Gradients as instruments: to check backpropagation, and to see what a unit sees."""

import copy

import numpy as np
from numpy.typing import ArrayLike

from netcount._checks import Floats, finite_array, finite_number
from netcount.network import Examples, Loss, Network

__all__ = ["finite_differences", "sensitivities"]


def finite_differences(
    network: Network, loss: Loss, examples: Examples, step: float = 1e-6
) -> list[Floats]:
    """(L(w + step) − L(w − step)) / (2·step) for each parameter w in turn.

    The result is shaped like `network.arrays`. No derivative is used, so this
    checks `backpropagate`, at the price of two passes for every parameter.

    >>> from netcount import network, xor
    >>> one = Examples([[1, -1]], [1])
    >>> finite_differences(xor.half_trained(), network.logistic_loss, one)[-1]
    array([-0.5])
    """
    if finite_number("step", step) <= 0:
        raise ValueError(f"step must be positive, not {step}")
    trial = copy.deepcopy(network)
    slopes = [np.zeros(array.shape) for array in trial.arrays]
    for array, slope in zip(trial.arrays, slopes, strict=True):
        if array.dtype != np.float64:  # the step would be rounded away
            raise ValueError(f"network must hold float64 arrays, not {array.dtype}")
        for index, w in np.ndenumerate(array.copy()):
            for sign in 1, -1:
                array[index] = w + sign * step
                value, _ = loss(trial.outputs(examples.inputs), examples.labels)
                slope[index] += sign * value / (2 * step)
            array[index] = w
    return slopes


def sensitivities(network: Network, x: ArrayLike, unit: tuple[int, ...]) -> Floats:
    """∂y[unit]/∂x for one input x, by backpropagation. It is shaped like x.

    `unit` indexes the last layer's output y, such as (map, row, column). The
    result is zero outside that unit's receptive field.

    >>> from netcount.layers import Convolution
    >>> edge = Network(Convolution.over((1, 1, 5), [[[[-1, 0, 1]]]]))
    >>> sensitivities(edge, np.ones((1, 1, 5)), unit=(0, 0, 1))
    array([[[ 0., -1.,  0.,  1.,  0.]]])
    """
    values = network.activations(finite_array("x", x, max(np.ndim(x), 1))[None])
    dy = np.zeros(values[-1].shape)
    try:
        dy.flat[np.ravel_multi_index(unit, dy.shape[1:])] = 1
    except (TypeError, ValueError):
        raise ValueError(f"unit {unit} is not in an output of {dy.shape[1:]}") from None
    for i, layer in reversed(list(enumerate(network.layers))):
        dy = layer.backward(values[i], values[i + 1], dy)
    return np.asarray(dy[0])
