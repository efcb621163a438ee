// A tied student starts ahead, and a free one overtakes it unless the teacher is tied.

import { readout, slider } from "kobook/controls.js";
import { column, fixed, mount, symbol } from "kobook/dom.js";
import { plot } from "kobook/plot.js";
import { dashed, disc, knob, line, paint, pen, text } from "kobook/shapes.js";
import { grip, onTap } from "kobook/stage.js";
import { clamp, range } from "./maths/numbers.js";
import { errorAt } from "./maths/student.js";
import { blockLengths, crossing, tiedError } from "./maths/tying.js";

const DECADES = 4; // the axis runs from 10 examples to 100,000
const STEPS = 20; // to a decade
const SHORTEST_BLOCK = 10; // the formula is for many weights

/** The number of examples at a place on the axis. @param {number} x */
const examples = (x) => 10 ** (x + 1);

/** Who is ahead after p examples. @param {number} p @param {number} meeting */
function leader(p, meeting) {
  return p < meeting
    ? "잡음을 버린 묶은 학생(실선)이 앞선다."
    : "바닥이 없는 묶지 않은 학생(파선)이 앞선다.";
}

/** @param {number} meeting */
function outlook(meeting) {
  if (meeting === Infinity) return "교사도 묶여 있다. 묶은 학생이 끝까지 앞선다.";
  if (meeting === 0) return "가정이 너무 틀렸다. 묶은 학생은 한 번도 앞서지 못한다.";
  return "예제가 이보다 많으면 묶지 않은 학생이 낫다.";
}

mount("crossing-curves", ({ inputs: n, free, rho: firstRho }) => {
  const lengths = blockLengths(n).filter((k) => k >= SHORTEST_BLOCK && k < n);
  let [k, rho, step] = [free, firstRho, STEPS];

  const { surface, marks, at, under } = plot(
    "예제 수에 따른 두 학생의 일반화 오차",
    { title: "예제 수 P (로그 눈금)", max: DECADES, ticks: [] },
    { title: "일반화 오차", max: 0.5, ticks: [0, 0.25, 0.5] },
    250,
  );
  const ticks = ["10", "100", "1,000", "1만", "10만"].map((name, x) =>
    text({ x: at(x, 0).x, y: at(x, 0).y + 16 }, name, { "font-size": 12 }),
  );
  /** @param {number} size @param {number} tiedPart */
  const curve = (size, tiedPart) =>
    range(DECADES * STEPS + 1).map((i) =>
      at(i / STEPS, tiedError(examples(i / STEPS), size, tiedPart)),
    );

  /** @param {number} value */
  function choose(value) {
    step = clamp(Math.round(value), 0, DECADES * STEPS);
    draw();
  }
  const cursor = grip(surface, "곡선 위의 예제 수", examples(DECADES), {
    drag: (point) => choose(under(point) * STEPS),
    nudge: (right, up) => choose(step + right + up),
  });
  cursor.face.append(knob("weight"));
  onTap(surface, (point) => choose(under(point) * STEPS));
  const fit = slider(
    ["묶인 부분 ", symbol("ρ", "overlap")],
    { min: 0.4, max: 1, step: 0.01 },
    (value) => {
      rho = value;
      draw();
    },
  );
  const length = slider(
    ["매개변수 ", symbol("K", "count")],
    { min: 0, max: lengths.length - 1 },
    (index) => {
      k = lengths[index];
      draw();
    },
  );
  const values = readout({
    examples: ["예제 수 ", symbol("P", "count")],
    tied: ["묶음"],
    free: ["묶지 않음"],
  });
  const limits = readout({
    floor: ["묶은 학생의 바닥"],
    crossing: ["엇갈리는 곳"],
  });

  function draw() {
    const [x, floor, meeting] = [step / STEPS, errorAt(rho), crossing(n, k, rho)];
    const p = Math.round(examples(x));
    const [tied, loose] = [tiedError(p, k, rho), tiedError(p, n, 1)];
    const met = Math.log10(meeting) - 1;
    const ring = { ...pen("ink"), ...paint("paper") };
    marks.replaceChildren(
      ...ticks,
      line([at(0, floor), at(DECADES, floor)], dashed("muted")),
      line([at(x, 0), at(x, Math.max(tied, loose))], pen("line", 1)),
      line(curve(n, 1), { ...pen("count", 2), "stroke-dasharray": "7 4" }),
      line(curve(k, rho), pen("weight", 2.5)),
      disc(at(x, loose), 4, paint("count")),
      ...(met >= 0 && met <= DECADES
        ? [disc(at(met, tiedError(meeting, n, 1)), 4.5, ring)]
        : []),
    );
    cursor.show(at(x, tied), p, `예제 ${fixed(p)}개`);
    fit.show(rho, fixed(rho, 2));
    length.show(lengths.indexOf(k), fixed(k));
    values.show(
      { examples: fixed(p), tied: fixed(tied, 3), free: fixed(loose, 3) },
      leader(p, meeting),
    );
    limits.show(
      {
        floor: fixed(floor, 4),
        crossing: Number.isFinite(met) ? `${fixed(meeting)}개` : "없다",
      },
      outlook(meeting),
    );
  }

  draw();
  return [
    column(surface, values.element),
    column(fit.element, length.element, limits.element),
  ];
});
