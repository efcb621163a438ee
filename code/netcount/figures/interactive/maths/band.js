// A row of cells under one kernel for each output.

import { dot, range, wrap } from "./numbers.js";

/**
 * Row i holds output i's kernel, centred on the diagonal. What falls beyond an end
 * meets the zero padding, or comes round if the cells form a ring.
 * @param {number[][]} kernels Of odd length. @param {boolean} ring
 */
export function bandMatrix(kernels, ring) {
  const size = kernels.length;
  return kernels.map((kernel, output) => {
    const row = range(size).map(() => 0);
    kernel.forEach((weight, tap) => {
      const input = output + tap - (kernel.length - 1) / 2;
      if (ring || (input >= 0 && input < size)) row[wrap(input, size)] += weight;
    });
    return row;
  });
}

/** The output for one input cell of this height. @param {number[][]} matrix @param {number} cell @param {number} height */
export function respond(matrix, cell, height) {
  const input = range(matrix.length).map((i) => (i === cell ? height : 0));
  return matrix.map((row) => dot(row, input));
}
