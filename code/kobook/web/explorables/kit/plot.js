// Axes that start from zero, on a stage of their own.

import { fixed } from "./dom.js";
import { line, pen, text } from "./shapes.js";
import { layer, stage, WIDTH } from "./stage.js";

/** @typedef {{ title: string, max: number, ticks: number[], unit?: string }} Axis */

const MARGIN = { left: 48, right: 16, top: 38, bottom: 44 };

/** @param {string} label @param {Axis} across @param {Axis} up */
export function plot(label, across, up, height = 210) {
  const surface = stage(label, height);
  const wide = WIDTH - MARGIN.left - MARGIN.right;
  const tall = height - MARGIN.top - MARGIN.bottom;
  const floor = MARGIN.top + tall;
  /** @param {number} x @param {number} y */
  const at = (x, y) => ({
    x: MARGIN.left + (wide * x) / across.max,
    y: floor - (tall * y) / up.max,
  });
  /** @param {number} tick @param {Axis} axis */
  const written = (tick, axis) => fixed(tick, 2, 0) + (axis.unit ?? "");
  const small = { "font-size": 12 };
  layer(surface).append(
    ...up.ticks.flatMap((y) => [
      line([at(0, y), at(across.max, y)], y ? pen("line", 0.6) : pen("muted", 1)),
      text({ x: MARGIN.left - 13, y: at(0, y).y }, written(y, up), {
        ...small,
        "text-anchor": "end",
      }),
    ]),
    ...across.ticks.map((x) =>
      text({ x: at(x, 0).x, y: floor + 16 }, written(x, across), small),
    ),
    text({ x: MARGIN.left + wide / 2, y: height - 9 }, across.title),
    text({ x: 2, y: 10 }, up.title, { "text-anchor": "start" }),
  );
  return {
    surface,
    marks: layer(surface),
    at,
    /** The value on the horizontal axis under a point. @param {{ x: number }} point */
    under: ({ x }) => ((x - MARGIN.left) / wide) * across.max,
  };
}
