// Shapes on a stage. Angles are in degrees, anticlockwise from the right.

import { hue, svg } from "./dom.js";

/** @typedef {import("./stage.js").Point} Point */
/** @typedef {import("./dom.js").Attributes} Attributes */

const SYMBOLS = /(\b[NPV]\b|[αθκπ])/; // set as in the equations
export const ORIGIN = { x: 0, y: 0 };

/** @param {number} radius @param {number} angle @returns {Point} */
export function polar(radius, angle) {
  const radians = (angle * Math.PI) / 180;
  return { x: radius * Math.cos(radians), y: -radius * Math.sin(radians) };
}

/** @param {Point} point */
export function angleOf({ x, y }) {
  return (Math.atan2(-y, x) * 180) / Math.PI;
}

/** @param {string} meaning @returns {Attributes} */
export function pen(meaning, width = 1.5) {
  return { fill: "none", stroke: hue(meaning), "stroke-width": width };
}

/** @param {string} meaning @returns {Attributes} */
export function dashed(meaning, width = 1) {
  return { ...pen(meaning, width), "stroke-dasharray": "3 3" };
}

/** @param {string} meaning @returns {Attributes} */
export function paint(meaning, opacity = 1) {
  return { fill: hue(meaning), "fill-opacity": opacity };
}

/** @param {Point[]} points @param {Attributes} style */
export function line(points, style) {
  const corners = points.map(({ x, y }) => `${x},${y}`).join(" ");
  return svg("polyline", { points: corners, "stroke-linejoin": "round", ...style });
}

/** @param {Point} centre @param {number} radius @param {Attributes} style */
export function disc({ x, y }, radius, style) {
  return svg("circle", { cx: x, cy: y, r: radius, ...style });
}

/** @param {Point} centre @param {number} width @param {number} height @param {Attributes} style */
export function box({ x, y }, width, height, style) {
  return svg("rect", { x: x - width / 2, y: y - height / 2, width, height, ...style });
}

/** Centred on a point. @param {Point} centre @param {string} words @param {Attributes} style */
export function text({ x, y }, words, style = {}) {
  const usual = { "text-anchor": "middle", "font-size": 13, ...paint("muted") };
  const parts = words
    .split(SYMBOLS)
    .map((part, i) =>
      i % 2 ? svg("tspan", { class: "explorable-symbol" }, part) : part,
    );
  return svg("text", { x, y, dy: "0.35em", ...usual, ...style }, ...parts);
}

/** @param {number} radius @param {number} from @param {number} width */
function curve(radius, from, width) {
  const [start, end] = [polar(radius, from), polar(radius, from + width)];
  return `${start.x} ${start.y} A ${radius} ${radius} 0 0 0 ${end.x} ${end.y}`;
}

/** At most a half turn. @param {number} radius @param {number} from @param {number} width @param {Attributes} style */
export function arc(radius, from, width, style) {
  return svg("path", { d: `M ${curve(radius, from, width)}`, ...style });
}

/** At most a half turn. @param {number} radius @param {number} from @param {number} width @param {Attributes} style */
export function wedge(radius, from, width, style) {
  return svg("path", { d: `M 0 0 L ${curve(radius, from, width)} Z`, ...style });
}

/** From the origin. @param {number} length @param {number} angle @param {string} meaning */
export function arrow(length, angle, meaning) {
  return svg(
    "g",
    { transform: `rotate(${-angle})` },
    line([ORIGIN, { x: length - 8, y: 0 }], pen(meaning, 2.2)),
    svg("path", { d: `M ${length} 0 l -11 -5 v 10 Z`, ...paint(meaning) }),
  );
}

/** The face of a grip: it looks raised. @param {string} meaning */
export function knob(meaning, label = "") {
  return svg(
    "g",
    {},
    disc(ORIGIN, 16, paint(meaning, 0.18)),
    disc(ORIGIN, 10.5, { ...pen("paper", 2), ...paint(meaning) }),
    label
      ? text(ORIGIN, label, { ...paint("paper"), "font-weight": 700, "font-size": 12 })
      : disc(ORIGIN, 3, paint("paper")),
  );
}
