// Drawing surfaces, and the grips that a pointer, a finger or the arrow keys move.

import { set, svg } from "./dom.js";

/** @typedef {{ x: number, y: number }} Point */

export const WIDTH = 300; // of every stage: about one unit to a pixel on a phone
const GRIP_RADIUS = 22; // a fingertip
const TAP_SLACK_PX = 5;
/** @type {Record<string, [number, number]>} */
const KEY_STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  PageUp: [0, 10],
  PageDown: [0, -10],
};

/** @param {string} label @param {number} height */
export function stage(label, height, viewBox = `0 0 ${WIDTH} ${height}`) {
  return svg("svg", {
    class: "explorable-stage",
    role: "group",
    "aria-label": label,
    viewBox,
  });
}

/** A square stage with the origin in the middle. @param {string} label */
export function roundStage(label) {
  return stage(label, WIDTH, `${-WIDTH / 2} ${-WIDTH / 2} ${WIDTH} ${WIDTH}`);
}

/** A group to redraw; the readout speaks for it. @param {SVGElement} surface */
export function layer(surface) {
  return surface.appendChild(svg("g", { "aria-hidden": "true" }));
}

/** @param {SVGSVGElement} surface @param {MouseEvent} event @returns {Point} */
function pointOf(surface, event) {
  const onScreen = new DOMPoint(event.clientX, event.clientY);
  return onScreen.matrixTransform(surface.getScreenCTM()?.inverse());
}

/**
 * Act on a tap beside the grips. A swipe there still scrolls the page.
 * @param {SVGSVGElement} surface @param {(point: Point) => void} act
 */
export function onTap(surface, act) {
  surface.classList.add("explorable-tappable");
  surface.addEventListener("click", (event) => {
    const onGrip =
      event.target instanceof Element && event.target.closest(".explorable-grip");
    if (!onGrip) act(pointOf(surface, event));
  });
}

/**
 * @typedef {object} Moves
 * @property {(point: Point) => void} drag
 * @property {(right: number, up: number) => void} nudge By arrow keys; tenfold with Shift.
 * @property {() => void} [press] By a tap, Enter or Space.
 */

/**
 * @param {SVGSVGElement} surface @param {SVGElement} node
 * @param {() => Point} position @param {Moves} moves
 */
function followPointer(surface, node, position, { drag, press }) {
  /** @type {{ down: PointerEvent, offset: Point, moved: boolean } | null} */
  let held = null;
  // Safari ignores `touch-action` on the inside of an SVG.
  node.addEventListener("touchstart", (event) => event.preventDefault(), {
    passive: false,
  });
  node.addEventListener("pointerdown", (down) => {
    if (down.button !== 0) return;
    const { x, y } = pointOf(surface, down);
    held = { down, offset: { x: position().x - x, y: position().y - y }, moved: false };
    node.setPointerCapture(down.pointerId);
  });
  node.addEventListener("pointermove", (event) => {
    if (held?.down.pointerId !== event.pointerId) return;
    const { down, offset } = held;
    held.moved ||= Math.hypot(event.x - down.x, event.y - down.y) > TAP_SLACK_PX;
    const { x, y } = pointOf(surface, event);
    if (held.moved) drag({ x: x + offset.x, y: y + offset.y });
  });
  node.addEventListener("pointerup", () => {
    if (held && !held.moved) press?.();
  });
  node.addEventListener("lostpointercapture", () => {
    held = null;
  });
}

/** @param {SVGElement} node @param {Moves} moves */
function followKeys(node, { nudge, press }) {
  node.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = KEY_STEPS[event.key];
    const times = event.shiftKey ? 10 : 1;
    if (step) nudge(step[0] * times, step[1] * times);
    else if (press && [" ", "Enter"].includes(event.key)) press();
    else return;
    event.preventDefault();
  });
}

/**
 * Something to take hold of. Draw it in `face`, around the origin.
 * @param {SVGSVGElement} surface @param {string} label
 * @param {number} max The largest value that `show` will be given.
 * @param {Moves} moves
 */
export function grip(surface, label, max, moves) {
  const face = svg("g");
  const node = svg(
    "g",
    { class: "explorable-grip", tabindex: 0, role: "slider", "aria-label": label },
    svg("circle", { class: "explorable-halo", r: GRIP_RADIUS }),
    face,
  );
  surface.append(
    set(node, { "aria-valuemin": 0, "aria-valuemax": max, display: "none" }),
  );
  let position = { x: 0, y: 0 };
  followPointer(surface, node, () => position, moves);
  followKeys(node, moves);
  return {
    face,
    /** @param {Point} point @param {number} value @param {string} spoken */
    show(point, value, spoken) {
      position = point;
      set(node, {
        display: "inline",
        transform: `translate(${point.x} ${point.y})`,
        "aria-valuenow": value,
        "aria-valuetext": spoken,
      });
    },
    hide: () => set(node, { display: "none" }),
  };
}
