"""Move a page to another random stream. This runs in the kernel.

Each seed given to NumPy or to `random` is replaced by a hash of itself and the
stream's number, so seeds that were equal stay equal. Stream 0 changes nothing.
"""

import functools
import hashlib
import numbers
import random
from collections.abc import Callable
from typing import Any

import numpy as np

_CLASSES = ["RandomState", "SeedSequence"]
_CLASSES += ["MT19937", "PCG64", "PCG64DXSM", "Philox", "SFC64"]
_KEYWORDS = ("seed", "entropy", "a")


class Stream:
    """Takes effect when made. `seeded` tells whether the page gave any seed."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.seeded = False
        for name in ("default_rng", "seed"):
            setattr(np.random, name, self._moving(getattr(np.random, name), 0))
        for name in _CLASSES:
            setattr(np.random, name, self._subclass(getattr(np.random, name)))
        random.seed = self._moving(random.seed, 0)
        random.Random.seed = self._moving(random.Random.seed, 1)  # type: ignore[method-assign]

    def _moved(self, seed: Any) -> Any:
        if isinstance(seed, numbers.Integral | list | tuple | range | np.ndarray):
            key = repr(np.asarray(seed).ravel().tolist())
        elif isinstance(seed, str | bytes | float):
            key = repr(seed)
        else:  # none, or a generator that was moved when it was made
            return seed
        self.seeded = True
        digest = hashlib.sha256(f"{self.number} {key}".encode()).digest()
        return int.from_bytes(digest[:4]) if self.number else seed

    def _moving(self, function: Callable[..., Any], place: int) -> Callable[..., Any]:
        """`function`, with its seed moved. It is the argument at `place`, or named."""

        @functools.wraps(function)
        def moving(*arguments: Any, **named: Any) -> Any:
            given = list(arguments)
            given[place : place + 1] = map(self._moved, given[place : place + 1])
            named |= {key: self._moved(named[key]) for key in _KEYWORDS if key in named}
            return function(*given, **named)

        return moving

    def _subclass(self, stock: Any) -> type:
        class Lenient(type(stock)):  # type: ignore[misc]
            def __instancecheck__(cls, value: object) -> bool:
                return isinstance(value, stock)  # NumPy makes some on its own

        members = {
            "__init__": self._moving(stock.__init__, 1),
            "__module__": "numpy.random",
        }
        return Lenient(stock.__name__, (stock,), members)
