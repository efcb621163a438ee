// Cover's count and Gardner's capacity.

/**
 * The separable share of the labellings of p points in n dimensions:
 * 2 Σ_{k<n} C(p − 1, k) / 2^p, summed from logarithms since 2^p overflows.
 * @param {number} p @param {number} n
 */
export function coverShare(p, n) {
  if (p <= n) return 1;
  let logTerm = -(p - 1) * Math.LN2;
  let share = 0;
  for (let k = 0; k < n; k++) {
    share += Math.exp(logTerm);
    logTerm += Math.log((p - 1 - k) / (k + 1));
  }
  return Math.min(share, 1);
}

/** φ(x). @param {number} x */
function density(x) {
  return Math.exp((-x * x) / 2) / Math.sqrt(2 * Math.PI);
}

/** Φ(x) = ½ + φ(x) (x + x³/3 + x⁵/15 + …), for x ≥ 0. @param {number} x */
function cumulative(x) {
  let sum = 0;
  for (let term = x, odd = 3; sum + term > sum; odd += 2) {
    sum += term;
    term *= (x * x) / odd;
  }
  return 0.5 + density(x) * sum;
}

/** 1 / ((1 + κ²) Φ(κ) + κ φ(κ)). @param {number} kappa */
export function capacity(kappa) {
  return 1 / ((1 + kappa ** 2) * cumulative(kappa) + kappa * density(kappa));
}
