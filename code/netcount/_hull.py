"""The point of the rows' convex hull that is nearest to the origin.

That point settles both questions about signed inputs a. If it is the origin, no
weights make every a·w positive. If not, it points along the weights of largest
margin, and its length is that margin. Three routes find it, from fast to sure; each
only proposes an answer, which the caller checks.
"""

from collections.abc import Iterator
from decimal import Context, Decimal, localcontext
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from netcount._checks import Floats

_Decimals: TypeAlias = NDArray[np.object_]
CANCELLED = 1e-12  # a sum this small beside its terms counts as zero
_MOST_PIVOTS = 40  # random data need about three


class Guess(NamedTuple):
    """Non-negative multipliers u of the rows, and weights along Σ u·a."""

    multipliers: Floats
    weights: Floats


def mixed(rows: Floats, mixture: Floats) -> Floats:
    """Σ u·a, with 0 in each column whose terms cancel to within rounding."""
    total, terms = mixture @ rows, mixture @ np.abs(rows)
    return np.where(np.abs(total) <= CANCELLED * terms, 0.0, total)


def by_pivoting(rows: Floats) -> Iterator[Guess]:
    """Guess which rows touch the margin, solve for them, and swap the misfits.

    Fast, but gives up on dependent rows and on data that cannot be separated.
    """
    from scipy.linalg import lapack

    p, n = rows.shape
    if p > 2 * n:  # the p × p matrix would cost more than it saves
        return
    rough = rows.astype(np.float32)  # twice as fast; refinement restores the digits
    gram = rough @ rough.T
    support = _likely_support(gram, n)
    for _ in range(_MOST_PIVOTS):
        block = gram[support].take(support, axis=1).T  # LAPACK's order: no copy
        factor, failed = lapack.spotrf(block, lower=True, clean=False, overwrite_a=True)
        if failed:
            return
        multipliers, shortfall = np.zeros(p), np.ones(p)
        for _ in range(3):
            correction, _ = lapack.spotrs(factor, shortfall[support], lower=True)
            multipliers[support] += correction
            shortfall = 1 - rows @ (multipliers @ rows)
        shortfall[support] = 0
        missed = np.argsort(-shortfall)[: np.count_nonzero(shortfall > 1e-10)]
        kept = support[multipliers[support] > 0]
        if not len(kept):  # single precision overflowed
            return
        if len(kept) == len(support) and not len(missed):
            yield Guess(multipliers, multipliers @ rows)
            return
        # At most n rows are independent, and a nearly full set is ill-conditioned.
        room = (n - len(kept)) * 2 // 3 + 1
        support = np.concatenate([kept, missed[:room]])


def _likely_support(gram: NDArray[np.float32], n: int) -> NDArray[np.intp]:
    """The rows that a rough solution leans on: gradient steps with momentum."""
    vector = np.ones(len(gram), dtype=np.float32)
    for _ in range(6):  # the largest eigenvalue limits the step
        vector = gram @ (vector / np.linalg.norm(vector))
    step = 1 / np.linalg.norm(vector)
    multipliers = ahead = np.zeros_like(vector)
    for i in range(10 + int(45 * (len(gram) / n) ** 2)):  # high loads converge slowly
        moved = np.maximum(ahead + step * (1 - gram @ ahead), 0)
        multipliers, ahead = moved, moved + i / (i + 3) * (moved - multipliers)
    size = min(max(1, int(np.count_nonzero(multipliers))), n - n // 20)
    return np.argsort(-multipliers)[:size]


def by_least_squares(rows: Floats) -> Iterator[Guess]:
    """Minimise |Σ u·a|² + (Σ u − 1)² over u ≥ 0, then sharpen the weights."""
    from scipy.linalg import qr, solve_triangular
    from scipy.optimize import nnls

    # Householder steps keep small columns accurate if the large ones come first.
    order = np.argsort(-np.abs(rows).max(axis=0))
    system = np.vstack([np.ones(len(rows)), rows.T[order]])
    target = np.zeros(len(system))
    target[0] = 1
    try:
        multipliers, _ = nnls(system, target, maxiter=10 * sum(rows.shape))
    except RuntimeError:  # out of iterations
        return
    yield Guess(multipliers, multipliers @ rows)

    # A short Σ u·a is mostly rounding error. Solving a·w = 1 on its rows is not.
    q, r, _ = qr(system[1:, multipliers > 0], mode="economic", pivoting=True)
    if r.size and len(r) == r.shape[1] and r.diagonal().all():
        weights = np.empty(len(order))
        weights[order] = q @ solve_triangular(r, np.ones(len(r)), trans="T")
        yield Guess(multipliers, weights)


def by_long_arithmetic(rows: Floats) -> Iterator[tuple[Guess, float]]:
    """The same least squares with ever more digits: a guess, and the distance.

    The distance is 0 when that many digits cannot tell it from 0.
    """
    sizes = np.log10(np.abs(rows[rows != 0]))
    depth = int(np.ptp(sizes)) + 20  # powers of ten to resolve below the largest entry
    for effort in (1, 2, 4, 8):
        with localcontext(Context(prec=4 * depth * effort + 40)):
            exact = np.asarray(np.frompyfunc(Decimal, 1, 1)(rows))
            scale = np.abs(exact).max()
            floor = Decimal(10) ** (-2 * depth * effort)
            multipliers = _lawson_hanson(exact / scale, floor)
            multipliers /= multipliers.sum()
            point = multipliers @ exact
            distance = (point @ point).sqrt()
            apart = (distance / scale) ** 2 > floor
            weights = point / distance if apart else 0 * point
            guess = Guess(multipliers.astype(float), weights.astype(float))
        yield guess, float(distance) if apart else 0.0


def _lawson_hanson(rows: _Decimals, floor: Decimal) -> _Decimals:
    """Non-negative least squares, adding the worst-fitted row one at a time."""
    lifted = np.column_stack([rows, np.full(len(rows), Decimal(1))])
    support = np.empty(0, dtype=int)
    inverse = np.empty((0, 0), dtype=object)  # of the support's Gram matrix
    mix = np.empty(0, dtype=object)
    for _ in range(10 * sum(rows.shape)):
        residual = 1 - mix.sum()  # at each optimum this is the squared error
        shortfall = residual - rows @ (mix @ rows[support])
        worst = int(shortfall.argmax())
        if residual <= floor or shortfall[worst] <= residual * Decimal("1e-20"):
            break
        inverse = _bordered(inverse, lifted[support], lifted[worst])
        support, mix = np.append(support, worst), np.append(mix, np.array(Decimal(0)))
        while ((best := inverse.sum(axis=1)) < 0).any():
            # Walk towards the optimum until a multiplier reaches 0, and drop its row.
            step, out = min(
                (mix[i] / (mix[i] - best[i]), i) for i in np.flatnonzero(best < 0)
            )
            stay = np.arange(len(support)) != out
            column = inverse[stay, out]
            change = np.outer(column, column / inverse[out, out])
            inverse = inverse[np.ix_(stay, stay)] - change
            support, mix = support[stay], (mix + step * (best - mix))[stay]
        mix = best
    multipliers = np.full(len(rows), Decimal(0))
    multipliers[support[mix > floor]] = mix[mix > floor]
    return multipliers


def _bordered(inverse: _Decimals, rows: _Decimals, new: _Decimals) -> _Decimals:
    """The inverse Gram matrix of `rows`, extended by the row `new`."""
    products = rows @ new
    projection = inverse @ products
    border = np.append(projection, np.array(Decimal(-1)))
    extended = np.outer(border, border / (new @ new - products @ projection))
    extended[:-1, :-1] += inverse
    return extended
