// Tied weights: which blocks fit, and how a tied Hebb student learns.

import { range } from "./numbers.js";
import { errorAt, hebbOverlap } from "./student.js";

/** The block lengths that divide n inputs evenly. @param {number} n */
export function blockLengths(n) {
  return range(n + 1).filter((k) => n % k === 0);
}

/**
 * arccos(R)/π for R = ρ²/√(ρ² + πk/2p). A free student has k = n and ρ = 1.
 * @param {number} p @param {number} k @param {number} rho
 */
export function tiedError(p, k, rho) {
  return errorAt(rho * hebbOverlap((rho ** 2 * p) / k));
}

/**
 * Where the free student overtakes: 0 if it leads throughout, Infinity if never.
 * @param {number} n @param {number} k @param {number} rho
 */
export function crossing(n, k, rho) {
  const lead = rho ** 4 * n - k;
  return lead > 0 ? (Math.PI * lead) / (2 * rho ** 2 * (1 - rho ** 2)) : 0;
}
