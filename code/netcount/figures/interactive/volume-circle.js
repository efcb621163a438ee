// The circle of weights for N = 2: each example allows half, and the arc is what is left.

import { button, enable, readout } from "kobook/controls.js";
import { column, fixed, hint, mount, row, symbol } from "kobook/dom.js";
import { plot } from "kobook/plot.js";
import {
  angleOf,
  arc,
  arrow,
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
import { grip, layer, onTap, roundStage } from "kobook/stage.js";
import { range, wrap } from "./maths/numbers.js";
import { solutionArc } from "./maths/plane.js";

const CIRCLE = 104; // radius
const ARROW = 62;
/** What the button adds in turn: some cut the arc, one leaves it, one ends it. */
const EXAMPLES = [20, 88, 146, 54, 178, 262, 320, 222];
const MOST = EXAMPLES.length;
const START = EXAMPLES.slice(0, 2);

/** Only an arc that is gone is written as nothing. @param {number} share */
function writtenShare(share) {
  return share ? fixed(share, share < 0.005 ? 3 : 2) : "0";
}

/** @param {number[]} examples */
function drawCircle(examples) {
  const { from, width } = solutionArc(examples);
  const solutions = [
    wedge(CIRCLE, from, width, paint("volume", 0.16)),
    arc(CIRCLE, from, width, pen("volume", 7)),
  ];
  return [
    disc(ORIGIN, CIRCLE, pen("line", 2)),
    ...(width ? solutions : []),
    ...examples.flatMap((angle, i) => {
      const ring = CIRCLE + 10 + 4.5 * i;
      return [
        line([polar(ring, angle - 90), polar(ring, angle + 90)], {
          ...dashed("weight"),
          opacity: 0.6,
        }),
        arc(ring, angle - 90, 180, { ...pen("weight", 2), opacity: 0.75 }),
        arrow(ARROW, angle, "weight"),
      ];
    }),
    disc(ORIGIN, 2.5, paint("ink")),
  ];
}

mount("volume-circle", () => {
  const examples = [...START];

  const surface = roundStage("가중치의 원과 데이터");
  const circle = layer(surface);
  const history = plot(
    "데이터를 더할 때마다 남는 부피",
    { title: "데이터 수 P", max: MOST + 0.5, ticks: range(MOST).map((i) => i + 1) },
    { title: "남은 부피 V", max: 0.55, ticks: [0, 0.25, 0.5] },
    170,
  );
  const values = readout({
    count: ["데이터 수 ", symbol("P", "count")],
    arc: ["남은 원호"],
    volume: ["부피 ", symbol("V", "volume")],
  });

  /** @param {number} i @param {number} angle */
  function place(i, angle) {
    if (i < MOST) examples[i] = wrap(Math.round(angle), 360);
    draw();
  }
  const add = button("데이터 더하기", () =>
    place(examples.length, EXAMPLES[examples.length]),
  );
  const remove = button("빼기", () => {
    examples.pop();
    draw();
  });
  onTap(surface, (point) => place(examples.length, angleOf(point)));
  const grips = range(MOST).map((i) => {
    const tip = grip(surface, `데이터 ${i + 1}`, 360, {
      drag: (point) => place(i, angleOf(point)),
      nudge: (right, up) => place(i, examples[i] + right + up),
    });
    tip.face.append(knob("weight", `${i + 1}`));
    return tip;
  });

  function draw() {
    circle.replaceChildren(...drawCircle(examples));
    for (const unused of grips.slice(examples.length)) unused.hide();
    examples.forEach((angle, i) => {
      grips[i].show(polar(ARROW + 12, angle), angle, `${angle}°`);
    });

    const widths = examples.map((_, i) => solutionArc(examples.slice(0, i + 1)).width);
    history.marks.replaceChildren(
      ...widths.flatMap((width, i) => {
        const [foot, top] = [history.at(i + 1, 0), history.at(i + 1, width / 360)];
        const label = { ...paint("volume"), "font-size": 11.5 };
        return [
          box(history.at(i + 1, width / 720), 18, foot.y - top.y, paint("volume", 0.8)),
          text({ x: top.x, y: top.y - 8 }, writtenShare(width / 360), label),
        ];
      }),
    );

    const width = widths[widths.length - 1];
    enable(add, examples.length < MOST);
    enable(remove, examples.length > 1);
    values.show(
      { count: `${examples.length}`, arc: `${width}°`, volume: fixed(width / 360, 3) },
      width
        ? "보라색 원호 위의 가중치는 데이터를 모두 맞힌다."
        : `${widths.indexOf(0) + 1}번 데이터에서 원호가 사라졌다. 모두 맞히는 가중치가 없다.`,
    );
  }

  draw();
  return [
    column(
      surface,
      hint(
        "화살표는 라벨을 곱한 입력, 바깥 반원은 그 데이터를 맞히는 가중치다. 빈 곳을 누르면 데이터가 생긴다.",
      ),
    ),
    column(values.element, row(add, remove), history.surface),
  ];
});
