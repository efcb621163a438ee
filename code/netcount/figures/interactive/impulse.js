// Shift one bright cell: a shared kernel's output follows it, an unshared one's may not.

import { checkbox, readout } from "kobook/controls.js";
import { column, fixed, hint, mount, row, svg } from "kobook/dom.js";
import { numberFields } from "kobook/fields.js";
import { box, dashed, line, ORIGIN, paint, pen, text } from "kobook/shapes.js";
import { grip, layer, onTap, stage, WIDTH } from "kobook/stage.js";
import { bandMatrix, respond } from "./maths/band.js";
import { clamp, range, wrap } from "./maths/numbers.js";

const LENGTH = 10;
const HALF = LENGTH / 2;
const HEIGHT = 4; // of the impulse
const HOME = 2;

const KERNELS = [
  { name: "커널 A", meaning: "weight", start: ["1/4", "1/2", "1/4"] },
  { name: "커널 B", meaning: "overlap", start: ["0", "1", "0"] },
];
const TAPS = ["왼쪽", "가운데", "오른쪽"];
const LARGEST = 9; // weight whose output fits in a cell
const CELL = WIDTH / (LENGTH + 2); // with the padding at each end
const ROWS = { index: 30, input: 52, output: 106, shifted: 160 };
const LAYERS = [
  { key: "shared", title: "공유한 층: 모든 칸에 A", kernelOf: () => 0 },
  {
    key: "unshared",
    title: `공유 안 한 층: 0~${HALF - 1}번에 A, ${HALF}~${LENGTH - 1}번에 B`,
    kernelOf: (/** @type {number} */ cell) => Number(cell >= HALF),
  },
];

/** @typedef {(typeof LAYERS)[number]} Layer */
/** @typedef {{ matrix: number[][], output: number[], shifted: Map<number, number> }} Run */

/** @param {number} cell @param {number} y */
const at = (cell, y) => ({ x: (cell + 1.5) * CELL, y });
/** @param {{ x: number }} point */
const under = ({ x }) => Math.floor(x / CELL) - 1;
/** Only zero is written as 0. @param {number} value */
function written(value) {
  const words = fixed(value, Math.abs(value) < 10 ? 2 : 1, 0);
  return value && words === "0" ? "≈0" : words;
}

/**
 * `shifted` is the first output moved along with the input, cell by cell; beyond an end
 * it holds what the layer has no cell for.
 * @param {Layer} wiring @param {number[][]} kernels @param {number} cell @param {boolean} ring
 * @returns {Run}
 */
function run({ kernelOf }, kernels, cell, ring) {
  const matrix = bandMatrix(
    range(LENGTH).map((i) => kernels[kernelOf(i)]),
    ring,
  );
  const shifted = new Map();
  respond(matrix, HOME, HEIGHT).forEach((value, i) => {
    const to = i + cell - HOME;
    if (value) shifted.set(ring ? wrap(to, LENGTH) : to, value);
  });
  return { matrix, output: respond(matrix, cell, HEIGHT), shifted };
}

/** @param {Run} result */
function verdict({ output, shifted }) {
  if (output.some((value, i) => value !== (shifted.get(i) ?? 0)))
    return "모양이 달라졌다";
  const cut = [...shifted.keys()].some((i) => i < 0 || i >= LENGTH);
  return cut ? "가장자리에서 잘렸다" : "모양 그대로 옮겨졌다";
}

/** @param {{ x: number, y: number }} centre @param {number | null} value Null if kept back. @param {import("kobook/dom.js").Attributes} style */
function drawCell(centre, value, style) {
  const words = value === null ? "?" : written(value);
  const ink = value ? { ...paint("ink"), "font-weight": 700 } : paint("muted");
  return svg(
    "g",
    {},
    box(centre, CELL - 2, CELL, { rx: 3, ...style }),
    text(centre, words, { ...ink, "font-size": Math.min(13, 40 / words.length) }),
  );
}

/** @param {Layer} wiring @param {Run} result @param {number} cell @param {boolean} ring @param {boolean} revealed */
function drawRows(
  { title, kernelOf },
  { matrix, output, shifted },
  cell,
  ring,
  revealed,
) {
  const meaning = (/** @type {number} */ i) => KERNELS[kernelOf(i)].meaning;
  const small = { "font-size": 11.5 };
  const links = range(LENGTH).flatMap((i) =>
    [-1, 0, 1].map((side) => {
      const live =
        (ring ? wrap(i + side, LENGTH) : i + side) === cell &&
        (!revealed || matrix[i][cell] !== 0);
      const ends = [at(i + side, ROWS.input + CELL / 2), at(i, ROWS.output - CELL / 2)];
      return line(ends, live ? pen(meaning(i), 2.5) : pen("line", 0.6));
    }),
  );
  const beyond = [-1, LENGTH].map((i) => {
    const value = ring && wrap(i, LENGTH) === cell ? HEIGHT : 0;
    return drawCell(at(i, ROWS.input), value, dashed("line"));
  });
  return [
    text({ x: WIDTH / 2, y: 9 }, title, { ...paint("ink"), "font-weight": 700 }),
    ...links,
    ...beyond,
    ...output.flatMap((value, i) => [
      text(at(i, ROWS.index), `${i}`, small),
      drawCell(at(i, ROWS.input), 0, { ...pen("line", 0.6), ...paint("wash") }),
      drawCell(at(i, ROWS.output), revealed ? value : null, {
        ...pen(meaning(i), 1),
        ...paint(
          meaning(i),
          revealed ? 0.4 * Math.min(1, Math.abs(value) / HEIGHT) ** 0.5 : 0,
        ),
      }),
    ]),
    text(
      { x: WIDTH / 2, y: ROWS.shifted - 24 },
      revealed ? "처음 출력을 그대로 옮겼다면" : "",
      small,
    ),
    text(at(-1, ROWS.index), "입력", small),
    text(at(-1, ROWS.output), "출력", small),
    ...[...(revealed ? shifted : [])].map(([i, value]) =>
      drawCell(
        at(i, ROWS.shifted),
        value,
        value === output[i] ? dashed("muted") : pen("red", 2),
      ),
    ),
  ];
}

/** @param {Layer} wiring @param {number[][]} matrix @param {number} cell @param {number} left */
function drawMatrix({ key, kernelOf }, matrix, cell, left) {
  const [side, top] = [13, 22];
  /** @param {number} i @param {number} j */
  const entry = (i, j) => ({ x: left + (j + 0.5) * side, y: top + (i + 0.5) * side });
  const middle = (LENGTH - 1) / 2;
  const largest = Math.max(1, ...matrix.flat().map(Math.abs));
  return [
    text(
      { x: entry(0, middle).x, y: 9 },
      key === "shared" ? "공유한 띠 행렬" : "공유 안 한 띠 행렬",
    ),
    box(entry(middle, middle), LENGTH * side, LENGTH * side, {
      ...pen("line", 1),
      ...paint("wash"),
    }),
    ...matrix.flatMap((weights, i) =>
      weights.flatMap((weight, j) => {
        if (!weight) return [];
        const tint = paint(
          KERNELS[kernelOf(i)].meaning,
          0.15 + (0.85 * Math.abs(weight)) / largest,
        );
        const minus =
          weight < 0
            ? [text(entry(i, j), "−", { ...paint("ink"), class: "explorable-cleared" })]
            : [];
        return [box(entry(i, j), side - 1, side - 1, tint), ...minus];
      }),
    ),
    box(entry(middle, cell), side + 1, LENGTH * side + 4, { ...pen("ink"), rx: 2 }),
  ];
}

mount("impulse", () => {
  let cell = HOME;
  const editors = KERNELS.map((kernel) => numberFields(kernel, TAPS, LARGEST, draw));
  const kernels = editors.map(({ values }) => values);
  const ring = checkbox("양 끝 잇기", false, draw);
  const reveal = checkbox("답 보기", false, draw); // the outputs are a problem's answers
  const values = readout({
    shared: ["공유한 층의 출력"],
    unshared: ["공유 안 한 층의 출력"],
  });
  const matrixStage = stage("두 층의 띠 행렬", 158);
  const matrices = layer(matrixStage);

  /** @param {number} to */
  function move(to) {
    cell = clamp(to, 0, LENGTH - 1);
    draw();
  }
  const panels = LAYERS.map(({ title }) => {
    const surface = stage(title, ROWS.shifted + CELL / 2 + 2);
    const rows = layer(surface);
    const impulse = grip(surface, `${HEIGHT}가 놓인 칸`, LENGTH - 1, {
      drag: (point) => move(under(point)),
      nudge: (right, up) => move(cell + right + up),
    });
    impulse.face.append(
      box(ORIGIN, CELL + 2, CELL + 4, { ...pen("paper"), ...paint("ink"), rx: 5 }),
      text(ORIGIN, `${HEIGHT}`, {
        ...paint("paper"),
        "font-size": 15,
        "font-weight": 700,
      }),
    );
    onTap(surface, (point) => move(under(point)));
    return { surface, rows, impulse };
  });

  function draw() {
    const [joined, revealed] = [ring.input.checked, reveal.input.checked];
    const runs = LAYERS.map((wiring) => run(wiring, kernels, cell, joined));
    panels.forEach(({ rows, impulse }, i) => {
      rows.replaceChildren(...drawRows(LAYERS[i], runs[i], cell, joined, revealed));
      impulse.show(at(cell, ROWS.input), cell, `${cell}번 칸`);
    });
    matrices.replaceChildren(
      ...runs.flatMap(({ matrix }, i) =>
        drawMatrix(LAYERS[i], matrix, cell, 10 + 150 * i),
      ),
    );
    const near = [cell - 1, cell, cell + 1].filter(
      (i) => joined || (i >= 0 && i < LENGTH),
    );
    const [shared, unshared] = runs.map(({ output }) =>
      near.map((i) => (revealed ? written(output[wrap(i, LENGTH)]) : "?")).join(", "),
    );
    const [first, second] = runs.map(verdict);
    let note = `공유하면 ${first}. 공유하지 않으면 ${second}.`;
    if (cell === HOME)
      note = `${HOME}번 칸이 처음 자리다. ${HEIGHT}를 끌어 옆으로 옮겨 보자.`;
    if (!revealed)
      note = `${cell}번 칸에 놓았다. 출력을 손으로 구한 다음 「답 보기」로 견주어 보자.`;
    values.show({ shared, unshared }, note);
  }

  draw();
  return [
    ...panels.map(({ surface }) => column(surface)),
    column(
      values.element,
      ...editors.map(({ element }) => element),
      row(ring.element, reveal.element),
    ),
    column(
      matrixStage,
      hint(
        `가로줄 하나가 출력 칸 하나의 커널이다. 테두리 친 세로줄에 ${HEIGHT}를 곱하면 출력이 된다.`,
      ),
    ),
  ];
});
