"""A stack of layers, its losses, and backpropagation."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from netcount._checks import Floats, finite_array
from netcount.layers import Layer

_Labels = NDArray[np.int_]

#: (outputs, labels) → (the mean loss, ∂loss/∂outputs)
Loss = Callable[[Floats, _Labels], tuple[float, Floats]]

_CHUNK = 100  # examples evaluated at once: few enough to stay in the cache


class Examples:
    """Inputs with their labels: ±1 for a yes-or-no task, else the class index."""

    def __init__(self, inputs: ArrayLike, labels: ArrayLike) -> None:
        self.inputs = finite_array("inputs", inputs, ndim=max(np.ndim(inputs), 2))
        given = finite_array("labels", labels, ndim=1)
        if len(given) != len(self.inputs):
            raise ValueError(f"got {len(self.inputs)} inputs but {len(given)} labels")
        if (given % 1).any():
            raise ValueError("labels must be whole numbers")
        self.labels: _Labels = given.astype(int)

    def __len__(self) -> int:
        return len(self.labels)


def logistic_loss(outputs: Floats, labels: _Labels) -> tuple[float, Floats]:
    """The mean of ln(1 + exp(−ys)), for one output s and labels y = ±1.

    >>> logistic_loss(np.zeros((1, 1)), np.array([1]))[1]
    array([[-0.5]])
    """
    if outputs.shape[1] != 1 or (abs(labels) != 1).any():
        raise ValueError("the logistic loss needs one output and labels ±1")
    y = labels[:, None]
    losses = np.logaddexp(0, -y * outputs)
    return float(losses.mean()), y * np.expm1(-losses) / len(labels)


def squared_error(outputs: Floats, labels: _Labels) -> tuple[float, Floats]:
    """The mean of (output − target)²; the target is +1 at the label, −1 elsewhere.

    >>> squared_error(np.array([[1.0, 1.0]]), np.array([0]))
    (2.0, array([[0., 2.]]))
    """
    miss = outputs - np.where(_chosen(outputs, labels), 1.0, -1.0)
    return float(np.mean(miss**2)), 2 * miss / miss.size


def softmax(scores: ArrayLike) -> Floats:
    """p[c] = exp(s[c]) / Σ_d exp(s[d]), along the last axis of the scores s.

    >>> softmax(np.log([1, 3]))
    array([0.25, 0.75])
    """
    s = finite_array("scores", scores, ndim=max(np.asarray(scores, object).ndim, 1))
    return np.exp(_log_softmax(s))


def cross_entropy(outputs: Floats, labels: _Labels) -> tuple[float, Floats]:
    """The mean of −ln p[label], with p the softmax of each row of outputs.

    `outputs` is (examples, classes). So is the gradient, (p − t)/examples, where
    t is 1 at the label and 0 elsewhere.

    >>> loss, gradient = cross_entropy(np.zeros((1, 2)), np.array([0]))
    >>> round(loss, 3), gradient
    (0.693, array([[-0.5,  0.5]]))
    """
    t, log_p = _chosen(outputs, labels), _log_softmax(outputs)
    return float(-log_p[t].mean()), (np.exp(log_p) - t) / len(labels)


def _log_softmax(s: Floats) -> Floats:
    s = s - s.max(axis=-1, keepdims=True)  # p is the same, and exp cannot overflow
    return np.asarray(s - np.log(np.exp(s).sum(axis=-1, keepdims=True)))


def _chosen(outputs: Floats, labels: _Labels) -> NDArray[np.bool_]:
    """As (examples, classes): whether that class is the example's label."""
    if outputs.ndim != 2 or labels.shape != outputs.shape[:1]:
        raise ValueError(
            f"outputs need a row for each of the labels, "
            f"but the shapes are {outputs.shape} and {labels.shape}"
        )
    classes = np.arange(outputs.shape[1])
    chosen = np.equal.outer(labels, classes)
    if not chosen.any(axis=1).all():
        raise ValueError(f"labels must be whole numbers from 0 to {classes[-1]}")
    return np.asarray(chosen)


class Network:
    """Layers applied one after another."""

    def __init__(self, *layers: Layer) -> None:
        self.layers = layers

    @property
    def arrays(self) -> list[Floats]:
        """Every array that training changes, first layer first."""
        return [array for layer in self.layers for array in layer.arrays]

    @property
    def weighted_layers(self) -> list[Layer]:
        """The layers that have parameters."""
        return [layer for layer in self.layers if layer.arrays]

    @property
    def parameters(self) -> int:
        """How many numbers training changes."""
        return sum(layer.parameters for layer in self.layers)

    def activations(self, x: Floats) -> list[Floats]:
        """The input, followed by the output of each layer."""
        values = [x]
        for layer in self.layers:
            values.append(layer.forward(values[-1]))
        return values

    def outputs(self, x: Floats) -> Floats:
        """The last layer's output, as (examples, outputs)."""
        chunks = (x[start : start + _CHUNK] for start in range(0, len(x), _CHUNK))
        return np.concatenate([self.activations(chunk)[-1] for chunk in chunks])

    def answers(self, x: Floats) -> _Labels:
        """The sign of a single output, or the index of the largest of several."""
        outputs = self.outputs(x)
        if outputs.shape[1] == 1:
            return np.where(outputs[:, 0] > 0, 1, -1)
        return np.asarray(outputs.argmax(axis=1))

    def error(self, examples: Examples) -> float:
        """The share of wrong answers."""
        wrong = self.answers(examples.inputs) != examples.labels
        return float(wrong.mean())


def backpropagate(
    network: Network, loss: Loss, x: Floats, labels: _Labels
) -> tuple[float, list[Floats]]:
    """The loss, and its gradient for each of the network's arrays."""
    values = network.activations(x)
    value, dy = loss(values[-1], labels)
    gradients: list[Floats] = []
    for i, layer in reversed(list(enumerate(network.layers))):
        gradients = [*layer.gradients(values[i], dy), *gradients]
        if i > 0:  # nothing learns from the input's own gradient
            dy = layer.backward(values[i], values[i + 1], dy)
    return value, gradients
