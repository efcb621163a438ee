// Marbles on a table, and a ruler that turns on a pin: which colourings can it split?
// Needs: marbles, colours

import { checkbox, readout, slider } from "kobook/controls.js";
import { column, hint, html, mount, row, set, svg } from "kobook/dom.js";
import {
  angleOf,
  box,
  dashed,
  disc,
  knob,
  line,
  ORIGIN,
  paint,
  pen,
  polar,
  text,
  wedge,
} from "kobook/shapes.js";
import { grip, layer, roundStage } from "kobook/stage.js";
import { clamp, range, wrap } from "./maths/numbers.js";
import { attracted, splitBy, splittable, turn } from "./maths/plane.js";

/** @typedef {{ angle: number, radius: number, red: boolean }} Marble */

const TABLE = 114; // radius
const REACH = { near: 34, far: 100 };
const COARSE = 10;
const FINE = 0.5; // marbles lie on whole degrees, so this step misses no gap
const START = 80; // the ruler's angle
/** The page's marbles take the first places, which are near and far as in the still figure. */
const PLACES = [
  { angle: 20, radius: 100, red: false },
  { angle: 75, radius: 64, red: true },
  { angle: 140, radius: 83, red: true },
  { angle: 290, radius: 62, red: false },
  { angle: 197, radius: 84, red: false },
  { angle: 344, radius: 70, red: true },
];

/**
 * Red is round and blue is square, for readers who see no colour.
 * @param {{ x: number, y: number }} centre @param {number} size @param {boolean} red
 */
function drawMarble(centre, size, red) {
  if (red) return disc(centre, 0.56 * size, paint("red"));
  return box(centre, size, size, { ...paint("blue"), rx: size / 6 });
}

/** @param {Marble[]} marbles @returns {[Marble, Marble] | undefined} */
function pairInLine(marbles) {
  for (const [i, first] of marbles.entries()) {
    const second = marbles
      .slice(i + 1)
      .find((other) => (first.angle - other.angle) % 180 === 0);
    if (second) return [first, second];
  }
}

/** @param {number} ruler @param {number | undefined} redSide Where the red half starts. */
function drawTable(ruler, redSide) {
  const halves =
    redSide === undefined
      ? []
      : [
          wedge(TABLE, redSide, 180, paint("red", 0.16)),
          wedge(TABLE, redSide + 180, 180, paint("blue", 0.16)),
        ];
  const ticks = range(360 / COARSE).map((i) =>
    line([polar(TABLE - 4, i * COARSE), polar(TABLE, i * COARSE)], pen("muted", 0.7)),
  );
  const graduations = range(23).map((i) => {
    const x = (i - 11) * 10;
    return line(
      [
        { x, y: 0 },
        { x, y: i % 5 === 1 ? 6 : 3.5 },
      ],
      pen("ink", 0.7),
    );
  });
  return [
    disc(ORIGIN, TABLE, { ...pen("line", 1), ...paint("wash") }),
    ...halves,
    ...ticks,
    svg(
      "g",
      { transform: `rotate(${-ruler})` },
      box({ x: 0, y: 5 }, 2 * TABLE + 24, 10, paint("muted", 0.22)),
      ...graduations,
      line([polar(TABLE + 16, 180), polar(TABLE + 16, 0)], pen("ink", 1.6)),
    ),
    disc(ORIGIN, 4.5, { ...pen("paper", 1.5), ...paint("ink") }),
  ];
}

/**
 * One colouring in small.
 * @param {Marble[]} marbles @param {number} colouring
 * @param {string} state @param {number | undefined} ruler One that splits it.
 */
function drawColouring(marbles, colouring, state, ruler) {
  const cut =
    ruler === undefined
      ? []
      : [line([polar(17, ruler), polar(17, ruler + 180)], pen("ink", 0.9))];
  const dots = marbles.map(({ angle, radius }, i) =>
    drawMarble(polar(radius / 6.2, angle), 5, Boolean((colouring >> i) & 1)),
  );
  return svg("svg", { viewBox: "-20 -20 40 40", "data-state": state }, ...cut, ...dots);
}

mount("pin-and-ruler", (page) => {
  /** @type {Marble[]} */
  const all = PLACES.map(({ angle, radius, red }, i) => ({
    angle: wrap(Math.round(page.marbles[i] ?? angle), 360),
    radius,
    red: page.colours[i] ? page.colours[i] > 0 : red,
  }));
  let count = Math.min(page.marbles.length, all.length);
  let ruler = START;
  /** @type {Set<number>} Where the ruler has been since the marbles last moved. */
  const tried = new Set();

  const surface = roundStage("핀에 꽂힌 자와 구슬");
  const table = layer(surface);
  const gallery = html("div", { class: "explorable-gallery", role: "img" });
  const coarse = checkbox(`${COARSE}°씩 돌리기`, true, () => {
    if (coarse.input.checked) ruler = wrap(Math.round(ruler / COARSE) * COARSE, 360);
    draw();
  });
  const reveal = checkbox("답 보기", false, draw);
  const counter = slider(["구슬 수"], { min: 2, max: all.length }, (value) => {
    count = value;
    tried.clear();
    draw();
  });
  const values = readout({
    angle: ["자의 각도"],
    found: ["찾은 색칠"],
    possible: ["가를 수 있는 색칠"],
  });

  const step = () => (coarse.input.checked ? COARSE : FINE);
  /** A ruler cannot jump, so it tries every stop on its way. @param {number} steps */
  function turnRuler(steps) {
    for (const _ of range(Math.abs(steps))) {
      ruler = wrap(ruler + Math.sign(steps) * step(), 360);
      tried.add(ruler);
    }
    draw();
  }
  const handle = grip(surface, "자", 360, {
    drag: (point) => turnRuler(Math.round(turn(ruler, angleOf(point)) / step())),
    nudge: (right, up) => turnRuler(right + up),
  });
  handle.face.append(knob("ink"));

  /** @param {Marble} marble @param {number} angle */
  function moveMarble(marble, angle, radius = marble.radius) {
    marble.angle = wrap(Math.round(angle), 360);
    marble.radius = clamp(radius, REACH.near, REACH.far);
    tried.clear();
    draw();
  }
  const grips = all.map((marble, i) =>
    grip(surface, `구슬 ${i + 1}, 엔터 키로 색 바꾸기`, 360, {
      drag(point) {
        const others = all.slice(0, count).filter((other) => other !== marble);
        const angle = attracted(
          angleOf(point),
          others.map((other) => other.angle),
        );
        moveMarble(marble, angle, Math.hypot(point.x, point.y));
      },
      nudge: (right, up) => moveMarble(marble, marble.angle + right + up),
      press() {
        marble.red = !marble.red;
        draw();
      },
    }),
  );

  /** @param {Marble[]} marbles */
  function drawMarbles(marbles) {
    for (const unused of grips.slice(count)) unused.hide();
    marbles.forEach(({ angle, radius, red }, i) => {
      const number = { ...paint("paper"), "font-weight": 700 };
      grips[i].face.replaceChildren(
        drawMarble(ORIGIN, 20, red),
        text(ORIGIN, `${i + 1}`, number),
      );
      grips[i].show(polar(radius, angle), angle, `${red ? "빨강" : "파랑"}, ${angle}°`);
    });
  }

  function draw() {
    tried.add(ruler);
    const marbles = all.slice(0, count);
    const angles = marbles.map(({ angle }) => angle);
    const chosen = marbles.reduce((bits, { red }, i) => bits | (Number(red) << i), 0);
    const [found, possible] = [splitBy(angles, [...tried]), splittable(angles)];
    const redSide = splitBy(angles, [ruler]).get(chosen);
    const revealed = reveal.input.checked;
    const pair = pairInLine(marbles);

    table.replaceChildren(...drawTable(ruler, redSide));
    for (const { angle, red } of marbles) {
      const ray = { ...pen(red ? "red" : "blue", 0.8), opacity: 0.6 };
      table.append(line([polar(5, angle), polar(TABLE, angle)], ray));
    }
    if (pair) {
      const ends = [0, 180].map((side) => polar(TABLE, pair[0].angle + side));
      table.append(line(ends, dashed("overlap", 2)));
    }
    handle.show(polar(TABLE + 18, ruler), ruler, `${ruler}°`);
    drawMarbles(marbles);

    gallery.replaceChildren(
      ...range(2 ** count).map((colouring) => {
        const unfound = possible.has(colouring) ? "missed" : "impossible";
        const state = found.has(colouring) ? "found" : revealed ? unfound : "open";
        const cut = (revealed ? possible : found).get(colouring);
        const small = drawColouring(marbles, colouring, state, cut);
        small.classList.toggle("explorable-chosen", colouring === chosen);
        return small;
      }),
    );
    gallery.classList.toggle("explorable-crowded", count > 4);
    set(gallery, {
      "aria-label": `색칠 ${2 ** count}가지 가운데 자로 찾은 ${found.size}가지`,
    });

    let note = "지금 자리에서는 빨강과 파랑이 갈리지 않는다.";
    if (revealed && possible.has(chosen))
      note = "이 색칠을 가르는 자리가 있다. 자를 잘게 돌려 보자.";
    else if (revealed) note = "이 색칠은 자를 어떻게 돌려도 갈리지 않는다.";
    if (redSide !== undefined) note = "빨강과 파랑을 갈랐다!";
    if (pair) {
      const [first, second] = pair.map((marble) => marbles.indexOf(marble) + 1);
      note = `${first}번과 ${second}번 구슬이 핀과 일직선을 이룬다. ${note}`;
    }
    counter.show(count, `${count}개`);
    values.show(
      {
        angle: `${ruler}°`,
        found: `${found.size} / ${2 ** count}`,
        possible: `${revealed ? possible.size : "?"} / ${2 ** count}`,
      },
      note,
    );
  }

  draw();
  return [
    column(surface),
    column(
      values.element,
      row(coarse.element, reveal.element),
      counter.element,
      hint("자는 손잡이를 끌어 돌린다. 구슬은 끌면 옮겨지고 누르면 색이 바뀐다."),
    ),
    html(
      "div",
      { class: "explorable-wide" },
      gallery,
      hint(
        "구슬을 칠하는 모든 방법. 굵은 테두리는 지금의 색칠, 초록 칸은 자로 찾은 색칠, 「답 보기」의 점선 칸은 가를 수 있는데 놓친 색칠이다.",
      ),
    ),
  ];
});
