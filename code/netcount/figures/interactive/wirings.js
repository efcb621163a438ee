// One output cell's connections, the weight matrix and the count, for three wirings.

import { choice, readout, slider } from "kobook/controls.js";
import { column, fixed, hint, html, mount, svg, symbol } from "kobook/dom.js";
import { box, dashed, line, ORIGIN, paint, pen, text } from "kobook/shapes.js";
import { grip, layer, onTap, stage, WIDTH } from "kobook/stage.js";
import { clamp, generator, range } from "./maths/numbers.js";
import { connections, weightCount } from "./maths/wiring.js";

/** @typedef {import("./maths/wiring.js").Wiring} Wiring */
/** @typedef {{ wiring: Wiring, n: number, k: number, output: number }} Layer */

/** @type {{ wiring: Wiring, name: string, powers: Record<string, number> }[]} */
const WIRINGS = [
  { wiring: "dense", name: "전부 잇기", powers: { n: 4 } },
  { wiring: "local", name: "이웃만 잇기", powers: { n: 2, k: 2 } },
  { wiring: "shared", name: "이웃만 같은 비율로", powers: { k: 2 } },
];
const SIDES = { min: 3, max: 8 };
const HEIGHT = 186;
const MATRIX = { x: 44, y: 24, side: 220 };
const SHADES = 12;

/** @param {Record<string, number>} powers */
function formula(powers) {
  const factors = Object.entries(powers).flatMap(([letter, power]) => [
    symbol(letter, "count"),
    html("sup", {}, `${power}`),
  ]);
  return html("small", {}, ...factors);
}

/** One weight has one shade wherever it is used. @param {number} weight */
function shade(weight) {
  return 0.2 + (0.8 * Math.floor(SHADES * generator(weight).uniform())) / (SHADES - 1);
}

/** Where the two grids lie; the input's leaves room for padding. @param {Layer} layer */
function layout({ n, k }) {
  const cell = Math.min((WIDTH - 20) / (2 * n + k - 1), (HEIGHT - 26) / (n + k - 1));
  const top = (HEIGHT + 22 - n * cell) / 2;
  /** @param {number} left */
  const grid = (left) => ({
    /** @param {number} row @param {number} col */
    at: (row, col) => ({ x: left + (col + 0.5) * cell, y: top + (row + 0.5) * cell }),
    /** @param {{ x: number, y: number }} point */
    under: ({ x, y }) => [Math.floor((y - top) / cell), Math.floor((x - left) / cell)],
  });
  return {
    cell,
    input: grid(1 + (cell * (k - 1)) / 2),
    output: grid(WIDTH - 5 - n * cell),
  };
}

/** @param {Layer} state */
function drawGrids(state) {
  const { wiring, n, k, output } = state;
  const { cell, ...grids } = layout(state);
  const target = grids.output.at(Math.floor(output / n), output % n);
  const links = connections(wiring, n, k, output);
  const side = cell - 1.5;
  /** @param {typeof grids.input} grid @param {string} title */
  const empty = (grid, title) => [
    text({ x: grid.at(0, (n - 1) / 2).x, y: 9 }, title),
    ...range(n * n).map((i) =>
      box(grid.at(Math.floor(i / n), i % n), side, side, {
        ...pen("line", 0.6),
        ...paint("wash"),
      }),
    ),
  ];
  return [
    ...empty(grids.input, "입력"),
    ...empty(grids.output, "출력"),
    ...links.map(({ row, column: col, inside, weight }) =>
      box(grids.input.at(row, col), side, side, {
        ...(inside ? {} : dashed("weight")),
        ...paint("weight", shade(weight) * (inside ? 1 : 0.3)),
      }),
    ),
    ...links.map(({ row, column: col }) =>
      line([grids.input.at(row, col), target], { ...pen("ink", 0.6), opacity: 0.5 }),
    ),
  ];
}

/** Up to 4,096 entries, so one path for each shade. @param {Layer} state */
function drawMatrix({ wiring, n, k, output }) {
  const { x, y, side } = MATRIX;
  /** @type {Map<number, string>} */
  const paths = new Map();
  for (const out of range(n * n)) {
    for (const { row, column: col, inside, weight } of connections(wiring, n, k, out)) {
      const entry = inside ? `M${row * n + col} ${out}h1v1h-1z` : "";
      paths.set(shade(weight), (paths.get(shade(weight)) ?? "") + entry);
    }
  }
  const entry = side / n ** 2;
  const centre = { x: x + side / 2, y: y + side / 2 };
  return [
    text({ x: centre.x, y: 9 }, `가중치 행렬: 입력 ${n * n}칸 →`),
    text(ORIGIN, `← 출력 ${n * n}칸`, {
      transform: `translate(${x - 16} ${centre.y}) rotate(-90)`,
    }),
    box(centre, side, side, { ...pen("line", 1), ...paint("wash") }),
    svg(
      "g",
      {
        transform: `translate(${x} ${y}) scale(${entry})`,
        "shape-rendering": "crispEdges",
      },
      ...[...paths].map(([opacity, d]) =>
        svg("path", { d, ...paint("weight", opacity) }),
      ),
    ),
    box({ x: centre.x, y: y + (output + 0.5) * entry }, side + 8, entry + 2, {
      ...pen("overlap", 2),
      rx: 2,
    }),
  ];
}

mount("wirings", () => {
  /** @type {Layer} */
  const state = { wiring: "dense", n: 5, k: 3, output: 12 };
  const place = () => [Math.floor(state.output / state.n), state.output % state.n];

  const surface = stage("입력과 출력의 칸", HEIGHT);
  const grids = layer(surface);
  const matrixStage = stage("가중치 행렬", MATRIX.y + MATRIX.side + 4);
  const matrix = layer(matrixStage);

  /** @param {number[]} cell Row and column. */
  function pick(cell) {
    const [row, col] = cell.map((index) => clamp(index, 0, state.n - 1));
    state.output = row * state.n + col;
    draw();
  }
  const picked = grip(surface, "고른 출력 칸", SIDES.max ** 2, {
    drag: (point) => pick(layout(state).output.under(point)),
    nudge: (right, up) => pick([place()[0] - up, place()[1] + right]),
  });
  onTap(surface, (point) => {
    const cell = layout(state).output.under(point);
    if (cell.every((index) => index >= 0 && index < state.n)) pick(cell);
  });

  const counts = WIRINGS.map(({ wiring }) => html("b", { "data-shows": wiring }));
  const wirings = choice(
    "잇는 방법",
    WIRINGS.map(({ name, powers }, i) => [
      html("span", {}, name),
      formula(powers),
      counts[i],
    ]),
    (index) => {
      state.wiring = WIRINGS[index].wiring;
      draw();
    },
  );
  const image = slider(["그림 한 변 ", symbol("n", "count")], SIDES, (n) => {
    const cell = place();
    state.n = n;
    pick(cell);
  });
  const kernel = slider(
    ["커널 한 변 ", symbol("k", "count")],
    { min: 1, max: 5, step: 2 },
    (k) => {
      state.k = k;
      draw();
    },
  );
  const values = readout({ links: ["고른 칸의 연결"], weights: ["층 전체의 가중치"] });

  function draw() {
    const { wiring, n, k, output } = state;
    const [row, col] = place();
    const { cell, output: grid } = layout(state);
    grids.replaceChildren(...drawGrids(state));
    matrix.replaceChildren(...drawMatrix(state));
    picked.face.replaceChildren(
      box(ORIGIN, cell, cell, { ...pen("paper"), ...paint("overlap"), rx: 3 }),
    );
    picked.show(grid.at(row, col), output, `${row + 1}행 ${col + 1}열`);
    WIRINGS.forEach((each, i) => {
      counts[i].textContent = `${fixed(weightCount(each.wiring, n, k))}개`;
    });
    image.show(n, `${n}`);
    kernel.show(k, `${k}`);

    const used = connections(wiring, n, k, output).map(({ weight }) =>
      fixed(weight + 1),
    );
    const numbers = used.length > 1 ? `${used[0]}~${used.at(-1)}번` : `${used[0]}번`;
    values.show(
      { links: `${used.length}개`, weights: `${fixed(weightCount(wiring, n, k))}개` },
      wiring === "shared"
        ? `어느 칸이든 ${numbers} 가중치를 함께 쓴다.`
        : `이 칸만 ${numbers} 가중치를 쓴다.`,
    );
  }

  draw();
  return [
    column(
      wirings,
      surface,
      hint("출력 칸을 누르거나 끌어서 고른다. 바깥의 점선 칸은 0으로 채운다."),
      image.element,
      kernel.element,
    ),
    column(
      values.element,
      matrixStage,
      hint("주황 테두리가 고른 칸의 줄이다. 같은 가중치는 같은 진하기로 칠했다."),
    ),
  ];
});
