"""How long a vector of standard normal numbers is, for averaging over it."""

import numpy as np

from netcount._checks import Floats

_SLICES = 500


def squared_lengths(dimensions: int) -> Floats:
    """Equally likely values of z₁² + … + z_d²: the middle of each slice of its law.

    >>> round(float(squared_lengths(5).mean()), 2)
    5.0
    """
    from scipy.special import chdtri

    return np.asarray(chdtri(dimensions, (np.arange(_SLICES) + 0.5) / _SLICES))
