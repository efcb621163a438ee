"""Turn a caller's arguments into clean values, or say what is wrong with them.

Compute with the value that a check returns: `np.int8(8)` passes as a whole number, and
2 to that power is 0.
"""

import math
import numbers
import reprlib
from collections.abc import Iterable
from typing import Any, NoReturn, TypeAlias, TypeVar

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
_T = TypeVar("_T")


class Named(dict[str, _T]):
    """A dictionary that answers an unknown name with the known ones."""

    def __missing__(self, name: str) -> NoReturn:
        raise KeyError(f"{name!r} is none of {', '.join(self)}")


def refuse(name: str, wanted: str, value: object) -> NoReturn:
    """Say what the argument `name` should have been."""
    raise ValueError(f"{name} must be {wanted}, not {reprlib.repr(value)}") from None


def whole_number(name: str, value: object, least: float = 1) -> int:
    """`value` as a Python integer of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        refuse(name, "an integer", value)
    if int(value) < least:
        refuse(name, f"at least {least}", int(value))
    return int(value)


def whole_numbers(name: str, values: Iterable[object], least: int = 1) -> list[int]:
    """`values` as a list of Python integers of at least `least`."""
    return [whole_number(f"each of {name}", n, least) for n in listed(name, values)]


def finite_number(name: str, value: float) -> float:
    """`value` as one finite float."""
    if type(value) is float and math.isfinite(value):
        return value
    return float(finite_array(name, value, ndim=0))


def non_negative(name: str, value: float) -> float:
    """`value` as one finite float of at least 0."""
    if (number := finite_number(name, value)) < 0:
        refuse(name, "at least 0", value)
    return number


def positive(name: str, value: float) -> float:
    """`value` as one finite float above 0."""
    if (number := finite_number(name, value)) <= 0:
        refuse(name, "positive", value)
    return number


def between(name: str, value: float, low: float, high: float) -> float:
    """`value` as one float from `low` to `high`, both included."""
    if not low <= (number := finite_number(name, value)) <= high:
        refuse(name, f"in [{low}, {high}]", value)
    return number


def finite_array(name: str, values: ArrayLike, ndim: int | None = None) -> Floats:
    """`values` as a new, non-empty array of finite floats, with `ndim` axes or any."""
    try:
        given = np.asarray(values)
        if given.dtype.kind not in "biufO":
            raise TypeError(f"found {given.dtype.name}")
        array = given.astype(np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        wanted = "a real number" if ndim == 0 else "a rectangular array of real numbers"
        raise ValueError(f"{name} must be {wanted}: {error}") from None
    if ndim is not None and array.ndim != ndim:
        wanted = f"a {ndim}-dimensional array" if ndim else "a single number"
        raise ValueError(f"{name} must be {wanted}, but has shape {array.shape}")
    if array.size == 0:
        raise ValueError(f"{name} is empty: it has shape {array.shape}")
    if np.ma.is_masked(values) or not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite: no NaN, infinity or missing value")
    return array


def floats(name: str, values: ArrayLike, ndim: int | None = None) -> Floats:
    """`finite_array`, but an array that would pass is not copied."""
    array = as_floats(name, values, ndim)
    return array if np.isfinite(array).all() else finite_array(name, array)


def as_floats(name: str, values: ArrayLike, ndim: int | None = None) -> Floats:
    """`floats` for inner loops: it does not read an array of floats, so NaN passes."""
    if (
        type(values) is np.ndarray
        and values.dtype.kind == "f"
        and values.size
        and ndim in (None, values.ndim)
    ):
        return values
    return finite_array(name, values, ndim)


def shaped(name: str, values: ArrayLike, *shapes: tuple[int, ...]) -> Floats:
    """`as_floats`, in one of these shapes. Any other might broadcast in silence."""
    array = as_floats(name, values)
    if array.shape not in shapes:
        refuse(name, f"of shape {' or '.join(map(str, shapes))}", array.shape)
    return array


def whole_array(name: str, values: ArrayLike, ndim: int) -> NDArray[np.int_]:
    """`values` as a non-empty array of signed integers with `ndim` axes."""
    ready = type(values) is np.ndarray and values.dtype == int and values.size
    if ready and np.ndim(values) == ndim:
        return np.asarray(values)
    array = finite_array(name, values, ndim)
    if (array % 1).any() or np.abs(array).max() >= np.iinfo(int).max:
        raise ValueError(f"{name} must be whole numbers that an integer array can hold")
    return array.astype(int)


def signed_inputs(x: ArrayLike, y: ArrayLike) -> Floats:
    """The rows y·x. Weights w get an example right when (y·x)·w > 0."""
    inputs, labels = finite_array("x", x, ndim=2), finite_array("y", y, ndim=1)
    if len(inputs) != len(labels):
        raise ValueError(
            f"x has {len(inputs)} rows but y has {len(labels)} labels; "
            "each row of x is one input"
        )
    if (stray := labels[np.abs(labels) != 1]).size:
        raise ValueError(f"labels y must be +1 or -1, not {stray[0]}")
    inputs *= labels[:, None]
    return inputs


def listed(name: str, values: Iterable[_T]) -> list[_T]:
    """`values` as a list."""
    if isinstance(values, str) or not np.iterable(values):
        refuse(name, "a list", values)
    return list(values)


def flag(name: str, value: object) -> bool:
    """`value` as True or False. Any text would be true, even "False"."""
    if not isinstance(value, numbers.Integral | np.bool_) or value not in (0, 1):
        refuse(name, "True or False", value)
    return bool(value)


def instance(name: str, value: object, kind: type[_T]) -> _T:
    """`value`, if it is a `kind`."""
    if not isinstance(value, kind):
        refuse(name, f"an instance of {kind.__name__}", value)
    return value


def function(name: str, value: _T) -> _T:
    """`value`, if it can be called."""
    if not callable(value):
        refuse(name, "a function", value)
    return value


def generator(rng: Generator, method: str = "standard_normal") -> Generator:
    """`rng`, if it can draw by `method`. NumPy's older `RandomState` mostly can."""
    if isinstance(rng, type) or not hasattr(rng, method):
        refuse("rng", "a generator, such as np.random.default_rng(0)", rng)
    return rng


def seeded(seed: Any) -> Generator:
    """The generator of this seed."""
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        refuse("seed", "an integer of at least 0", seed)
