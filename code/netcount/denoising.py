"""The smallest denoiser: one kernel, fitted by least squares at one pixel."""

import numpy as np
from scipy.ndimage import gaussian_filter

from netcount._checks import Floats
from netcount.convolution import convolve

_BLUR = (0, 2, 2)  # pixels: none across images, some along rows and columns


def clouds(count: int, size: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Smooth images of unit variance, and the same with N(0, 1) noise added.

    Opposite borders join, so that no pixel's surroundings differ from another's.
    """
    impulse = np.zeros((1, size, size))
    impulse[0, 0, 0] = 1
    spread = np.linalg.norm(gaussian_filter(impulse, _BLUR, mode="wrap"))
    grain, noise = rng.standard_normal((2, count, size, size))
    clean = gaussian_filter(grain, _BLUR, mode="wrap") / spread
    return clean, clean + noise


def fit_kernel(noisy: Floats, clean: Floats, row: int, column: int) -> Floats:
    """The 3 × 3 kernel that best recovers this one pixel, over all the images."""
    if noisy.ndim != 3 or noisy.shape != clean.shape:
        raise ValueError("noisy and clean must be stacks of images of one shape")
    if not (0 <= row < noisy.shape[1] and 0 <= column < noisy.shape[2]):
        raise ValueError(f"pixel ({row}, {column}) is outside {noisy.shape[1:]}")
    around = np.arange(-1, 2)
    rows = noisy.take(row + around, axis=1, mode="wrap")
    patches = rows.take(column + around, axis=2, mode="wrap")
    fit = np.linalg.lstsq(patches.reshape(len(noisy), -1), clean[:, row, column])
    return np.asarray(fit[0], dtype=np.float64).reshape(patches.shape[1:])


def denoise(noisy: Floats, kernel: Floats) -> Floats:
    """Use the one kernel at every pixel of every image, whatever their size.

    >>> denoise(np.array([[[0.0, 3.0, 6.0]]]), np.ones((1, 3)) / 3)
    array([[[3., 3., 3.]]])
    """
    return np.array([convolve(image, kernel, outside="ring") for image in noisy])
