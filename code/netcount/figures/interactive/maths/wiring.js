// Three ways to wire an n × n image to another. Cells are numbered row by row.

import { range } from "./numbers.js";

/** @typedef {"dense" | "local" | "shared"} Wiring */

/** @param {Wiring} wiring @param {number} n @param {number} k */
export function weightCount(wiring, n, k) {
  return { dense: n ** 4, local: n ** 2 * k ** 2, shared: k ** 2 }[wiring];
}

/**
 * What one output cell reads, and the number of the weight on each connection.
 * A neighbour beyond the edge is padding, and is not `inside`.
 * @param {Wiring} wiring @param {number} n @param {number} k Odd.
 * @param {number} output
 */
export function connections(wiring, n, k, output) {
  const dense = wiring === "dense";
  const side = dense ? n : k;
  const top = dense ? 0 : Math.floor(output / n) - (k - 1) / 2;
  const left = dense ? 0 : (output % n) - (k - 1) / 2;
  const first = wiring === "shared" ? 0 : output * side ** 2;
  return range(side ** 2).map((tap) => {
    const [row, column] = [top + Math.floor(tap / side), left + (tap % side)];
    const inside = row >= 0 && row < n && column >= 0 && column < n;
    return { row, column, inside, weight: first + tap };
  });
}
