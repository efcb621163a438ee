"""What the functions on spins accept, and what they say about anything else."""

import numpy as np
from numpy.typing import ArrayLike

from netcount._checks import Floats, finite_array


def spin_array(name: str, values: ArrayLike, ndim: int) -> Floats:
    """`values` as a new array of ±1 with `ndim` axes."""
    spins = finite_array(name, values, ndim)
    if np.any(np.abs(spins) != 1):
        raise ValueError(f"{name} must hold only +1 and -1")
    return spins


def coupling_matrices(values: ArrayLike) -> Floats:
    """`values` as one matrix of couplings, or a stack of them."""
    matrix = finite_array("couplings", values)
    if matrix.ndim < 2 or matrix.shape[-1] != matrix.shape[-2]:
        raise ValueError(f"couplings must be square, not of shape {matrix.shape}")
    if np.any(matrix != matrix.mT) or np.linalg.diagonal(matrix).any():
        raise ValueError("couplings must be symmetric, with zeros on the diagonal")
    return matrix
