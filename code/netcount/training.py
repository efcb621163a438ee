"""The one training loop of the book: minibatch gradient descent with Adam."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from netcount._checks import Floats, finite_number, whole_number
from netcount.network import Examples, Loss, Network, backpropagate


@dataclass(frozen=True)
class Recipe:
    """How to train. Over the last `decay` of the steps the rate falls to zero."""

    loss: Loss
    rate: float
    batch: int
    epochs: int
    decay: float = 0.0

    def __post_init__(self) -> None:
        whole_number("batch", self.batch)
        whole_number("epochs", self.epochs)
        if finite_number("rate", self.rate) <= 0:
            raise ValueError(f"rate must be positive, got {self.rate}")
        if not 0 <= self.decay <= 1:
            raise ValueError(f"decay must be a share in [0, 1], got {self.decay}")

    def rate_at(self, progress: float) -> float:
        """The learning rate when this share of the steps is done."""
        left = 1 - progress
        return self.rate if left >= self.decay else self.rate * left / self.decay


class Curves(NamedTuple):
    """The mean loss before training and after each epoch, as (epochs + 1,)."""

    train: Floats
    test: Floats


class _Adam:
    """Steps of m/√v, where m and v are running means of the gradient g and of g²."""

    _BETA1, _BETA2, _EPSILON = 0.9, 0.999, 1e-8

    def __init__(self, arrays: list[Floats]) -> None:
        self._state = [(w, np.zeros_like(w), np.zeros_like(w)) for w in arrays]
        self.steps = 0

    def step(self, gradients: list[Floats], rate: float) -> None:
        self.steps += 1
        # Both means start from zero, so early on they are too small by these factors.
        m_scale, v_scale = 1 - self._BETA1**self.steps, 1 - self._BETA2**self.steps
        for (w, m, v), g in zip(self._state, gradients, strict=True):
            m += (1 - self._BETA1) * (g - m)
            v += (1 - self._BETA2) * (g**2 - v)
            w -= rate / m_scale * m / (np.sqrt(v / v_scale) + self._EPSILON)


def train(
    network: Network,
    examples: Examples,
    recipe: Recipe,
    rng: np.random.Generator,
    after_epoch: Callable[[], object] = lambda: None,
) -> Floats:
    """Change the network's arrays in place, and return each epoch's mean loss."""
    adam = _Adam(network.arrays)
    starts = range(0, len(examples), recipe.batch)
    losses = np.zeros(recipe.epochs)
    for epoch in range(recipe.epochs):
        order = rng.permutation(len(examples))
        for start in starts:
            batch = order[start : start + recipe.batch]
            x, labels = examples.inputs[batch], examples.labels[batch]
            loss, gradients = backpropagate(network, recipe.loss, x, labels)
            progress = adam.steps / (recipe.epochs * len(starts))
            adam.step(gradients, recipe.rate_at(progress))
            losses[epoch] += loss * len(batch) / len(examples)
        after_epoch()
    return losses


def learning_curves(
    network: Network,
    examples: Examples,
    test: Examples,
    recipe: Recipe,
    rng: np.random.Generator,
) -> Curves:
    """Train on `examples`, and follow the loss on them and on the unseen `test`.

    >>> from netcount import xor
    >>> data, rng = xor.EXAMPLES, np.random.default_rng(0)
    >>> learning_curves(xor.by_hand(), data, data, xor.RECIPE, rng).test[0].round(3)
    np.float64(0.313)
    """
    parts, rows = (examples, test), []

    def measure() -> None:
        rows.append(
            [recipe.loss(network.outputs(p.inputs), p.labels)[0] for p in parts]
        )

    measure()
    train(network, examples, recipe, rng, measure)
    return Curves(*np.transpose(rows))
