"""Layers of a neural network. The first axis of every array runs over examples."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from netcount._checks import Floats, finite_array, whole_number
from netcount.counts import output_side


class Layer(ABC):
    """A function y(x) with its derivatives. `dy` is ∂loss/∂y, and so on."""

    @property
    def arrays(self) -> tuple[Floats, ...]:
        """The arrays that training changes."""
        return ()

    @property
    def parameters(self) -> int:
        """How many numbers those arrays hold."""
        return sum(array.size for array in self.arrays)

    @abstractmethod
    def forward(self, x: Floats) -> Floats:
        """The output y."""

    @abstractmethod
    def backward(self, x: Floats, y: Floats, dy: Floats) -> Floats:
        """∂loss/∂x, by the chain rule."""

    def gradients(self, x: Floats, dy: Floats) -> tuple[Floats, ...]:
        """∂loss/∂array for each of `arrays`."""
        return ()


@dataclass(eq=False)
class Dense(Layer):
    """y = xW + b: every input is joined to every output."""

    weights: Floats  # (inputs, outputs)
    bias: Floats  # (outputs,)

    @classmethod
    def random(cls, inputs: int, outputs: int, rng: np.random.Generator) -> Self:
        """Weights from N(0, 1/inputs), which keep y about as large as x."""
        shape = whole_number("inputs", inputs), whole_number("outputs", outputs)
        return cls(rng.normal(0, inputs**-0.5, shape), np.zeros(outputs))

    @property
    def arrays(self) -> tuple[Floats, ...]:
        return self.weights, self.bias

    def forward(self, x: Floats) -> Floats:
        if x[0].size != len(self.weights):
            raise ValueError(
                f"expected examples of {len(self.weights)} numbers, got {x.shape[1:]}"
            )
        return x.reshape(len(x), -1) @ self.weights + self.bias

    def backward(self, x: Floats, y: Floats, dy: Floats) -> Floats:
        return (dy @ self.weights.T).reshape(x.shape)

    def gradients(self, x: Floats, dy: Floats) -> tuple[Floats, ...]:
        return x.reshape(len(x), -1).T @ dy, dy.sum(axis=0)


class ReLU(Layer):
    """y = max(x, 0)."""

    def forward(self, x: Floats) -> Floats:
        return np.maximum(x, 0.0)

    def backward(self, x: Floats, y: Floats, dy: Floats) -> Floats:
        return dy * (x > 0)


class ScaledTanh(Layer):
    """y = A tanh(Sx), with A and S such that ±1 goes to ±1."""

    _A, _S = 1.7159, 2 / 3

    def forward(self, x: Floats) -> Floats:
        return self._A * np.tanh(self._S * x)

    def backward(self, x: Floats, y: Floats, dy: Floats) -> Floats:
        return dy * self._S * (self._A - y**2 / self._A)


class MaxOverPositions(Layer):
    """Keep only the largest value of each feature map."""

    def forward(self, x: Floats) -> Floats:
        return np.asarray(x.max(axis=(2, 3)))

    def backward(self, x: Floats, y: Floats, dy: Floats) -> Floats:
        winners = x == y[..., None, None]
        each = dy / winners.sum(axis=(2, 3))  # positions that tie share the gradient
        return np.asarray(winners * each[..., None, None])


@dataclass(frozen=True)
class Windows:
    """The neighbourhood that a local layer sees from each of its positions."""

    shape: tuple[int, ...]  # of one input: (maps, rows, columns)
    size: tuple[int, int]  # of one window: (rows, columns)
    stride: int = 1
    padding: int = 0
    fill: float = 0.0  # the value of the padding

    @cached_property
    def _cells(self) -> NDArray[np.int_]:
        """[tap, row, column] → a cell of the flat input; one past its end pads."""
        count = math.prod(self.shape)
        border = [(0, 0), *[(self.padding, self.padding)] * 2]
        grid = np.arange(count).reshape(self.shape)
        grid = np.pad(grid, border, constant_values=count)
        views = sliding_window_view(grid, (1, *self.size))
        views = views[:, :: self.stride, :: self.stride, 0]
        return views.transpose(0, 3, 4, 1, 2).reshape(-1, *views.shape[1:3])

    @property
    def positions(self) -> tuple[int, ...]:
        """The rows and columns of the layer's feature maps."""
        return self._cells.shape[1:]

    def gather(self, x: Floats) -> Floats:
        """What each window holds, as (taps, rows, columns, examples).

        With examples last, whole rows are copied at once, which is much quicker.
        """
        if x.shape[-2:] != self.shape[1:] or x[0].size != math.prod(self.shape):
            raise ValueError(f"expected inputs shaped {self.shape}, got {x.shape[1:]}")
        cells = np.vstack([x.reshape(len(x), -1).T, np.full(len(x), self.fill)])
        return cells.take(self._cells, axis=0)

    def scatter(self, dpatches: Floats) -> Floats:
        """The reverse of `gather`: each cell adds up what its windows send back."""
        (maps, rows, columns), pad, step = self.shape, self.padding, self.stride
        down, across = self.positions
        taps = dpatches.reshape(maps, *self.size, down, across, -1)
        sums = np.zeros((maps, rows + 2 * pad, columns + 2 * pad, taps.shape[-1]))
        for u, v in np.ndindex(self.size):
            sums[:, u::step, v::step][:, :down, :across] += taps[:, u, v]
        inside = sums[:, pad : pad + rows, pad : pad + columns]
        return inside.reshape(maps * rows * columns, -1).T


@dataclass(eq=False)
class Convolution(Layer):
    """Each feature map uses one kernel at all its positions."""

    windows: Windows
    kernels: Floats  # (maps, input maps read, rows, columns)
    bias: Floats  # (maps, 1, 1) if shared too, else (maps, rows, columns)
    sources: NDArray[np.int_]  # (maps, input maps read): which ones they are

    @classmethod
    def over(
        cls,
        shape: tuple[int, ...],
        kernels: ArrayLike,
        *,
        stride: int = 1,
        padding: int = 0,
    ) -> Self:
        """The layer of today's libraries: all channels read, and a bias per map.

        `shape` is one input's (C_in, rows, columns), and `kernels` is
        (C_out, C_in, rows, columns). The biases start at zero.

        >>> Convolution.over((3, 32, 32), np.ones((64, 3, 3, 3))).parameters
        1792
        """
        w = finite_array("kernels", kernels, ndim=4)
        maps, channels, rows, columns = w.shape
        if len(shape) != 3 or shape[0] != channels:
            raise ValueError(f"kernels need a shape ({channels}, _, _), not {shape}")
        for n, k in zip(shape[1:], (rows, columns), strict=True):
            output_side(n, k, stride=stride, padding=padding)  # refuses a misfit
        windows = Windows(tuple(shape), (rows, columns), stride, padding)
        sources = np.tile(np.arange(channels), (maps, 1))
        return cls(windows, w, np.zeros((maps, 1, 1)), sources)

    def untied(self) -> "LocallyConnected":
        """The same function, with a copy of the kernels and biases at each position.

        >>> Convolution.over((1, 1, 5), [[[[-1, 0, 1]]]]).untied().kernels.shape
        (1, 3, 1, 3)
        """
        positions = self.windows.positions
        copies = np.tile(self._matrix(), (*positions, 1, 1))
        return LocallyConnected(self.windows, copies, self.bias + np.zeros(positions))

    @property
    def arrays(self) -> tuple[Floats, ...]:
        return self.kernels, self.bias

    def _matrix(self) -> Floats:
        """The kernels as (maps, taps), so that one product computes every map."""
        maps = len(self.kernels)
        matrix = np.zeros((maps, self.windows.shape[0], *self.windows.size))
        matrix[np.arange(maps)[:, None], self.sources] = self.kernels
        return matrix.reshape(maps, -1)

    def forward(self, x: Floats) -> Floats:
        y = np.tensordot(self._matrix(), self.windows.gather(x), axes=1)
        return np.moveaxis(y, -1, 0) + self.bias

    def backward(self, x: Floats, y: Floats, dy: Floats) -> Floats:
        dpatches = np.tensordot(self._matrix().T, np.moveaxis(dy, 0, -1), axes=1)
        return self.windows.scatter(dpatches).reshape(x.shape)

    def gradients(self, x: Floats, dy: Floats) -> tuple[Floats, ...]:
        maps, patches = len(self.kernels), self.windows.gather(x)
        # The product sums over positions: a shared weight learns from them all.
        flat = np.moveaxis(dy, 0, -1).reshape(maps, -1)
        dmatrix = flat @ patches.reshape(len(patches), -1).T
        dkernels = dmatrix.reshape(maps, -1, *self.windows.size)
        dbias = dy.sum(axis=0).reshape(*self.bias.shape, -1).sum(axis=-1)
        return dkernels[np.arange(maps)[:, None], self.sources], dbias


@dataclass(eq=False)
class LocallyConnected(Layer):
    """The windows of a convolution, but with its own kernel at each position."""

    windows: Windows
    kernels: Floats  # (rows, columns, maps, taps)
    bias: Floats  # (maps, rows, columns)

    @property
    def arrays(self) -> tuple[Floats, ...]:
        return self.kernels, self.bias

    def _patches(self, x: Floats) -> Floats:
        """As (rows, columns, taps, examples), so that `@` works per position."""
        return np.moveaxis(self.windows.gather(x), 0, 2)

    def forward(self, x: Floats) -> Floats:
        return (self.kernels @ self._patches(x)).transpose(3, 2, 0, 1) + self.bias

    def backward(self, x: Floats, y: Floats, dy: Floats) -> Floats:
        dpatches = self.kernels.mT @ dy.transpose(2, 3, 1, 0)
        return self.windows.scatter(np.moveaxis(dpatches, 2, 0)).reshape(x.shape)

    def gradients(self, x: Floats, dy: Floats) -> tuple[Floats, ...]:
        return dy.transpose(2, 3, 1, 0) @ self._patches(x).mT, dy.sum(axis=0)
