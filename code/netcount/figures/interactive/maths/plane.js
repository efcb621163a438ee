// Lines through the origin of the plane. Directions are angles in degrees.

import { wrap } from "./numbers.js";

const MAGNET = 2.5; // degrees

/** The shortest turn from one direction to another, in [−180, 180). @param {number} from @param {number} to */
export function turn(from, to) {
  return wrap(to - from + 180, 360) - 180;
}

/**
 * Where a dragged marble comes to rest: right opposite another, if it is nearly there.
 * The pull weakens between close marbles, so that every gap can still be entered.
 * @param {number} angle @param {number[]} others
 */
export function attracted(angle, others) {
  /** @param {number} a @param {number} b */
  const apart = (a, b) => Math.abs(turn(a, b));
  const puller = others.find((other) => {
    const gaps = others.map((each) => apart(other, each)).filter(Boolean);
    return apart(angle, other + 180) < Math.min(MAGNET, ...gaps.map((gap) => gap / 4));
  });
  return puller === undefined ? angle : wrap(puller + 180, 360);
}

/**
 * The colouring that a ruler makes: bit i is set when marble i lies to its left.
 * Null when the ruler runs over a marble.
 * @param {number[]} marbles @param {number} ruler
 */
export function colouringBy(marbles, ruler) {
  const turns = marbles.map((marble) => wrap(marble - ruler, 360));
  if (turns.some((angle) => angle % 180 === 0)) return null;
  return turns.reduce((bits, angle, i) => bits | (Number(angle < 180) << i), 0);
}

/**
 * What these rulers split, either side being red: colouring → a ruler that makes it.
 * @param {number[]} marbles @param {number[]} rulers
 */
export function splitBy(marbles, rulers) {
  /** @type {Map<number, number>} */
  const found = new Map();
  for (const ruler of rulers.flatMap((angle) => [angle, angle + 180])) {
    const colouring = colouringBy(marbles, ruler);
    if (colouring !== null) found.set(colouring, ruler);
  }
  return found;
}

/**
 * All that any ruler splits. Sides change only as the ruler passes a marble, so one
 * ruler between each pair of neighbouring passes is enough.
 * @param {number[]} marbles
 */
export function splittable(marbles) {
  const passes = [...new Set(marbles.map((angle) => wrap(angle, 180)))].sort(
    (a, b) => a - b,
  );
  const between = passes.map(
    (pass, i) => (pass + (passes[i + 1] ?? passes[0] + 180)) / 2,
  );
  return splitBy(marbles, between);
}

/**
 * The weights within a quarter turn of every signed input; width 0 if there are none.
 * They lie opposite the widest gap between inputs, if that exceeds a half turn.
 * @param {number[]} inputs At least one.
 */
export function solutionArc(inputs) {
  const sorted = inputs.map((angle) => wrap(angle, 360)).sort((a, b) => a - b);
  const gaps = sorted.map((angle, i) => (sorted[i + 1] ?? sorted[0] + 360) - angle);
  const widest = Math.max(...gaps);
  return { from: sorted[gaps.indexOf(widest)] - 90, width: Math.max(0, widest - 180) };
}
