// Small tools for numbers, and seeded random ones.

/** 0, 1, …, count − 1. @param {number} count */
export function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}

/** The remainder in [0, period). @param {number} value @param {number} period */
export function wrap(value, period) {
  return ((value % period) + period) % period;
}

/** @param {ArrayLike<number>} a @param {ArrayLike<number>} b */
export function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Draws that are the same for every reader: a hashed counter. @param {number} seed */
export function generator(seed) {
  let counter = seed;
  const uniform = () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (((bits ^ (bits >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
  const normal = () =>
    Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  /** @param {number} count */
  const normals = (count) => range(count).map(normal);
  return { uniform, normals };
}
