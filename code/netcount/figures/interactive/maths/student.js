// A student perceptron that learns a teacher's labels.

import { clamp, dot } from "./numbers.js";

/** The Hebb rule: add y ξ to the student. @param {number[]} student @param {number[]} teacher @param {number[]} input */
export function learn(student, teacher, input) {
  const label = Math.sign(dot(teacher, input));
  return student.map((weight, i) => weight + label * input[i]);
}

/** R, the cosine of the angle between two vectors. @param {number[]} a @param {number[]} b */
export function overlap(a, b) {
  return clamp(dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)), -1, 1);
}

/** θ/π = arccos(R)/π. @param {number} r */
export function errorAt(r) {
  return Math.acos(r) / Math.PI;
}

/** The Hebb student's R for many inputs: (1 + π/(2α))^(−1/2). @param {number} load */
export function hebbOverlap(load) {
  return (1 + Math.PI / (2 * load)) ** -0.5;
}

/** @param {number[]} student @param {number[]} teacher @param {number[]} input */
export function disagree(student, teacher, input) {
  return dot(student, input) > 0 !== dot(teacher, input) > 0;
}
