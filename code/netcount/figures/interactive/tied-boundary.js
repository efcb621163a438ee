// The connections stay as they are, and the boundary follows the free weights.

import { checkbox, readout, slider } from "kobook/controls.js";
import { column, fixed, hint, mount, percent, symbol } from "kobook/dom.js";
import { plot } from "kobook/plot.js";
import { box, dashed, knob, line, paint, pen, text } from "kobook/shapes.js";
import { grip, layer, onTap, stage, WIDTH } from "kobook/stage.js";
import { coverShare } from "./maths/capacity.js";
import { clamp, generator, range } from "./maths/numbers.js";
import { blockLengths } from "./maths/tying.js";

const BARS = { middle: 46, tallest: 34, height: 92 };

/** Only a certainty is written as 100%, and no share as 0%. @param {number} p @param {number} k */
function writtenShare(p, k) {
  const share = coverShare(p, k);
  if (p > k && share > 0.999) return "> 99.9%";
  return share < 0.001 ? "< 0.1%" : percent(share, p > k ? 1 : 0);
}

/** A bar for each of n weights, in blocks of k. @param {number} n @param {number} k */
function weightBars(n, k) {
  const [width, { uniform }] = [WIDTH / n, generator(0)];
  const block = range(k).map(
    () => (0.2 + 0.8 * uniform()) * (uniform() < 0.5 ? -1 : 1),
  );
  const bars = range(n).map((i) => {
    const rise = BARS.tallest * block[i % k];
    const centre = { x: (i + 0.5) * width, y: BARS.middle - rise / 2 };
    return box(centre, 0.7 * width, Math.abs(rise), paint("weight", i < k ? 1 : 0.4));
  });
  const shades = range(Math.ceil(n / k / 2)).map((pair) => {
    const centre = { x: (2 * pair + 0.5) * k * width, y: BARS.middle };
    return box(centre, k * width, 2.3 * BARS.tallest, paint("muted", 0.12));
  });
  return [...shades, ...bars];
}

mount("tied-boundary", ({ inputs: n, free }) => {
  const lengths = blockLengths(n);
  const most = 3 * n;
  let [k, p] = [free, 3 * free];

  const weights = stage("토막마다 되풀이되는 가중치", BARS.height);
  const bars = layer(weights);
  const { surface, marks, at, under } = plot(
    "데이터 수에 따른 가를 수 있는 비율",
    { title: "데이터 수 P", max: most, ticks: range(4).map((i) => i * n) },
    { title: "가를 수 있는 비율", max: 100, ticks: [0, 50, 100], unit: "%" },
  );
  /** @param {number} size */
  const curve = (size) => range(most + 1).map((i) => at(i, 100 * coverShare(i, size)));

  /** @param {number} value */
  function choose(value) {
    p = clamp(Math.round(value), 1, most);
    draw();
  }
  const cursor = grip(surface, "곡선 위의 데이터 수", most, {
    drag: (point) => choose(under(point)),
    nudge: (right, up) => choose(p + right + up),
  });
  cursor.face.append(knob("weight"));
  onTap(surface, (point) => choose(under(point)));
  const length = slider(
    ["토막 길이 ", symbol("K", "count")],
    { min: 0, max: lengths.length - 1 },
    (index) => {
      k = lengths[index];
      draw();
    },
  );
  const bias = checkbox("치우침 더하기", false, draw);
  const counts = readout({
    connections: ["연결"],
    parameters: ["매개변수"],
    boundary: ["경계"],
  });
  const shares = readout({
    data: ["데이터 수 ", symbol("P", "count")],
    share: ["가를 수 있는 비율"],
  });

  function draw() {
    const extra = Number(bias.input.checked);
    const size = k + extra;
    const here = at(p, 100 * coverShare(p, size));
    bars.replaceChildren(...weightBars(n, k));
    marks.replaceChildren(
      line(curve(n + extra), dashed("count", 1.5)),
      text(at(most, 80), "묶지 않음", { ...paint("count"), "text-anchor": "end" }),
      line([at(2 * size, 0), at(2 * size, 100)], dashed("muted")),
      line(curve(size), pen("weight", 2.5)),
    );
    cursor.show(here, p, `데이터 ${fixed(p)}개`);
    length.show(lengths.indexOf(k), fixed(k));
    let note = "경계 앞이다. 외울 수 있는 때가 더 많다.";
    if (p <= size) note = "데이터가 매개변수보다 많지 않으면 어떤 라벨이든 외운다.";
    if (p === 2 * size) note = "데이터가 매개변수의 두 배다. 정확히 절반이 갈린다.";
    if (p > 2 * size) note = "경계 너머다. 외울 수 없는 때가 더 많다.";
    counts.show(
      {
        connections: `${fixed(n + extra)}개`,
        parameters: `${fixed(size)}개`,
        boundary: `${fixed(2 * size)}개`,
      },
      "경계는 연결이 아니라 매개변수를 따라간다.",
    );
    shares.show({ data: `${fixed(p)}개`, share: writtenShare(p, size) }, note);
  }

  draw();
  return [
    column(surface, shares.element),
    column(
      length.element,
      weights,
      hint("막대 하나가 연결 하나의 가중치다. 진한 토막만 고르면 나머지는 따라온다."),
      bias.element,
      counts.element,
    ),
  ];
});
