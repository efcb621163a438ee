"""The zip-code network of LeCun et al. (1989), and its fully connected rival.

The layers and the number of epochs are the paper's. Which maps H2 reads, Adam and its
settings, and the first weights are this book's choices.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from netcount.digits import CLASSES, SIZE, Digits
from netcount.layers import Convolution, Dense, ScaledTanh, Windows
from netcount.network import Network, squared_error
from netcount.training import Recipe, train

RECIPE = Recipe(squared_error, rate=0.003, batch=32, epochs=23, decay=1.0)

_SPREAD = 2.4  # first weights are uniform within ± this, over fan-in or its root


@dataclass(frozen=True, eq=False)
class Result:
    """A trained network, and its share of wrong answers after each epoch."""

    network: Network
    train_errors: list[float]
    test_errors: list[float]

    @property
    def train_error(self) -> float:
        """The share of training digits misread at the end."""
        return self.train_errors[-1]

    @property
    def test_error(self) -> float:
        """The share of test digits misread at the end."""
        return self.test_errors[-1]


def convolutional(rng: np.random.Generator) -> Network:
    """Two convolutions of twelve maps, thirty hidden units, ten outputs."""
    image = np.zeros((12, 1), dtype=int)  # every map of H1 reads the one image
    eight = (np.arange(12)[:, None] + np.arange(8)) % 12  # map j reads j … j + 7
    h1 = _halving((1, SIZE, SIZE), image, rng)
    h2 = _halving(h1.bias.shape, eight, rng)
    h3 = _dense(h2.bias.size, 30, _SPREAD / h2.bias.size, rng)
    output = _dense(30, CLASSES, _SPREAD / 30, rng)
    tanh = ScaledTanh()
    return Network(h1, tanh, h2, tanh, h3, tanh, output, tanh)


def dense(rng: np.random.Generator) -> Network:
    """Forty hidden units, each joined to every pixel, and ten outputs.

    >>> dense(np.random.default_rng(0)).parameters
    10690
    """
    hidden = _dense(SIZE**2, 40, _SPREAD / SIZE, rng)
    output = _dense(40, CLASSES, _SPREAD / 40**0.5, rng)
    return Network(hidden, ScaledTanh(), output, ScaledTanh())


def _halving(
    shape: tuple[int, ...], sources: NDArray[np.int_], rng: np.random.Generator
) -> Convolution:
    """5 × 5 kernels at every other pixel, and a bias for each unit."""
    windows = Windows(shape, size=(5, 5), stride=2, padding=2, fill=-1.0)
    kernels = rng.uniform(-_SPREAD, _SPREAD, (*sources.shape, *windows.size))
    bias = np.zeros((len(sources), *windows.positions))
    return Convolution(windows, kernels / kernels[0].size, bias, sources)


def _dense(inputs: int, units: int, limit: float, rng: np.random.Generator) -> Dense:
    return Dense(rng.uniform(-limit, limit, (inputs, units)), np.zeros(units))


def run(
    build: Callable[[np.random.Generator], Network],
    digits: Digits,
    seed: int = 0,
    progress: Callable[[], object] = lambda: None,
) -> Result:
    """Train a new network by `RECIPE`, calling `progress` after each epoch."""
    rng = np.random.default_rng(seed)
    result = Result(build(rng), [], [])

    def measure() -> None:
        result.train_errors.append(result.network.error(digits.train))
        result.test_errors.append(result.network.error(digits.test))
        progress()

    train(result.network, digits.train, RECIPE, rng, measure)
    return result
