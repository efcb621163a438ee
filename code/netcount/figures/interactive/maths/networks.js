// The two networks of the bar experiment, as `netcount.bars.export` sends them.

import { dot, range } from "./numbers.js";

/** @typedef {{ size: number, length: number, brightness: number, trainedColumns: number }} Images */
/** @typedef {{ bias: number[], output: number[], outputBias: number }} Head */
/** @typedef {Head & { weights: string, scale: number }} Mlp */
/** @typedef {Head & { kernels: number[][] }} Convolutional */
/** @typedef {{ top: number, column: number, brightness: number }} Bar */

/** Pixels go row by row. @param {number[]} noise @param {Images} images @param {Bar} bar */
export function withBar(noise, { size, length }, { top, column, brightness }) {
  const pixels = [...noise];
  for (const row of range(length)) pixels[(top + row) * size + column] += brightness;
  return pixels;
}

/** @param {Mlp} network @returns {(pixels: number[]) => number} The logit. */
export function mlp({ weights, scale, bias, output, outputBias }) {
  const bytes = Uint8Array.from(atob(weights), (letter) => letter.charCodeAt(0));
  const integers = new DataView(bytes.buffer);
  const units = bias.map((_, unit) =>
    range(bytes.length / 2 / bias.length).map(
      (pixel) => scale * integers.getInt16(2 * (pixel * bias.length + unit), true),
    ),
  );
  return (pixels) => {
    const hidden = units.map((unit, i) => Math.max(0, dot(unit, pixels) + bias[i]));
    return dot(output, hidden) + outputBias;
  };
}

/**
 * @param {Convolutional} network Its kernels are upright. @param {number} size
 * @returns {(pixels: number[]) => number} The logit.
 */
export function convolutional({ kernels, bias, output, outputBias }, size) {
  return (pixels) => {
    const peaks = kernels.map((kernel, map) => {
      const matches = range((size - kernel.length + 1) * size).map((start) =>
        kernel.reduce(
          (sum, weight, row) => sum + weight * pixels[start + row * size],
          0,
        ),
      );
      return Math.max(...matches) + bias[map];
    });
    return dot(output, peaks) + outputBias;
  };
}

/** @param {number} logit */
export function sigmoid(logit) {
  return 1 / (1 + Math.exp(-logit));
}
