// Put a bar anywhere in the noise, and the two networks that the page trained answer.
// Needs: image, mlp, conv

import { button, readout, slider } from "kobook/controls.js";
import { column, fixed, hint, mount, percent, set } from "kobook/dom.js";
import { box, dashed, line, ORIGIN, paint, pen, text } from "kobook/shapes.js";
import { grip, layer, onTap, stage, WIDTH } from "kobook/stage.js";
import { convolutional, mlp, sigmoid, withBar } from "./maths/networks.js";
import { clamp, generator, range } from "./maths/numbers.js";

/** @typedef {import("./maths/networks.js").Images} Images */

const IMAGE = { x: 14, y: 24, side: 272 };
const STRIP = { x: 40, width: 252, tall: 48, every: 82 };
const BRIGHTEST = 4;
const NETWORKS = [
  { name: "MLP", meaning: "overlap" },
  { name: "합성곱", meaning: "weight" },
];

/** A smooth curve, so that no two values share a grey. @param {number} pixel */
const greyOf = (pixel) => sigmoid(pixel - 1);

/** @param {Images} images */
function drawHalves({ size, trainedColumns }) {
  const border = IMAGE.x + (IMAGE.side * trainedColumns) / size;
  return [
    text({ x: (IMAGE.x + border) / 2, y: 10 }, "학습 때 막대가 있던 쪽"),
    text({ x: (border + IMAGE.x + IMAGE.side) / 2, y: 10 }, "막대가 없던 쪽"),
    line(
      [
        { x: border, y: 0 },
        { x: border, y: IMAGE.y + IMAGE.side + 4 },
      ],
      dashed("muted", 1.5),
    ),
  ];
}

/**
 * One network's answer for the bar in each column.
 * @param {number} index @param {number[]} chances @param {number} current @param {Images} images
 */
function drawStrip(index, chances, current, { size, trainedColumns }) {
  const { name, meaning } = NETWORKS[index];
  const floor = (index + 1) * STRIP.every - 10;
  const cell = STRIP.width / size;
  /** @param {number} col @param {number} chance */
  const at = (col, chance) => ({
    x: STRIP.x + col * cell,
    y: floor - chance * STRIP.tall,
  });
  return [
    text({ x: STRIP.x, y: floor - STRIP.tall - 14 }, name, {
      ...paint(meaning),
      "font-weight": 700,
      "text-anchor": "start",
    }),
    box(at(size / 2, 0.5), STRIP.width, STRIP.tall, paint("wash")),
    ...[0, 0.5, 1].map((chance) =>
      text({ x: STRIP.x - 5, y: at(0, chance).y }, percent(chance, 0), {
        "font-size": 11.5,
        "text-anchor": "end",
      }),
    ),
    ...chances.map((chance, col) =>
      box(
        at(col + 0.5, chance / 2),
        cell - 3,
        Math.max(1, chance * STRIP.tall),
        paint(meaning, col === current ? 1 : 0.45),
      ),
    ),
    line([at(0, 0.5), at(size, 0.5)], pen("muted", 0.6)),
    line([at(trainedColumns, -0.1), at(trainedColumns, 1.1)], dashed("muted", 1.5)),
    box(at(current + 0.5, 0.5), cell, STRIP.tall + 5, { ...pen("ink"), rx: 2 }),
  ];
}

mount("bars", (trained) => {
  /** @type {Images} */
  const images = trained.image;
  const { size, length, trainedColumns } = images;
  const logits = [mlp(trained.mlp), convolutional(trained.conv, size)];
  const random = generator(0);
  let noise = random.normals(size ** 2);
  const bar = {
    top: (size - length) / 2,
    column: Math.floor(trainedColumns / 2),
    brightness: images.brightness,
  };

  const cell = IMAGE.side / size;
  /** @param {number} y @param {number} x Both in cells. */
  const at = (y, x) => ({ x: IMAGE.x + x * cell, y: IMAGE.y + y * cell });
  const surface = stage("잡음 그림과 막대", WIDTH);
  const cells = range(size ** 2).map((i) =>
    box(at(Math.floor(i / size) + 0.5, (i % size) + 0.5), cell, cell, {
      class: "explorable-light",
    }),
  );
  set(layer(surface), { "shape-rendering": "crispEdges" }).append(
    box(at(size / 2, size / 2), IMAGE.side, IMAGE.side, { class: "explorable-dark" }),
    ...cells,
  );
  layer(surface).append(...drawHalves(images));
  const stripStage = stage("막대를 놓은 열에 따른 두 신경망의 답", 2 * STRIP.every);
  const strips = layer(stripStage);

  /** @param {number} top @param {number} col */
  function move(top, col) {
    bar.top = clamp(top, 0, size - length);
    bar.column = clamp(col, 0, size - 1);
    draw();
  }
  /** @param {{ x: number, y: number }} point */
  const centreOn = ({ x, y }) =>
    move(
      Math.round((y - IMAGE.y) / cell - length / 2),
      Math.floor((x - IMAGE.x) / cell),
    );
  const handle = grip(surface, "막대의 자리", size - 1, {
    drag: centreOn,
    nudge: (right, up) => move(bar.top - up, bar.column + right),
  });
  handle.face.append(
    box(ORIGIN, 2.5 * cell, length * cell, { fill: "transparent" }), // room for a finger
    box(ORIGIN, cell + 5, length * cell + 5, { ...pen("paper", 5), rx: 4 }),
    box(ORIGIN, cell + 5, length * cell + 5, { ...pen("count", 2.5), rx: 4 }),
  );
  onTap(surface, centreOn);
  const brightness = slider(
    ["막대 밝기"],
    { min: 0, max: BRIGHTEST, step: 0.1 },
    (value) => {
      bar.brightness = value;
      draw();
    },
  );
  const redraw = button("잡음 새로 뽑기", () => {
    noise = random.normals(size ** 2);
    draw();
  });
  const values = readout({
    mlp: ["MLP가 매긴 확률"],
    conv: ["합성곱이 매긴 확률"],
  });

  function draw() {
    withBar(noise, images, bar).forEach((pixel, i) => {
      set(cells[i], { "fill-opacity": greyOf(pixel) });
    });
    const place = `${bar.column + 1}열, ${bar.top + 1}행부터`;
    handle.show(at(bar.top + length / 2, bar.column + 0.5), bar.column, place);
    brightness.show(bar.brightness, `+${fixed(bar.brightness, 1)}`);

    const sweep = range(size).map((col) =>
      withBar(noise, images, { ...bar, column: col }),
    );
    const chances = logits.map((logit) =>
      sweep.map((pixels) => sigmoid(logit(pixels))),
    );
    strips.replaceChildren(
      ...chances.flatMap((each, i) => drawStrip(i, each, bar.column, images)),
    );

    const here = chances.map((each) => each[bar.column]);
    const [first, second] = here.map((chance) =>
      chance > 0.5 ? "「있다」" : "「없다」",
    );
    const side =
      bar.column < trainedColumns ? "막대는 왼쪽에 있다." : "막대는 오른쪽에 있다.";
    values.show(
      { mlp: percent(here[0]), conv: percent(here[1]) },
      `${bar.brightness ? side : "막대가 없다."} MLP는 ${first}, 합성곱은 ${second}고 답한다.`,
    );
  }

  draw();
  return [
    column(surface),
    column(
      values.element,
      stripStage,
      hint("같은 잡음 위에서 막대를 열마다 놓아 보고 매긴, 막대가 있을 확률이다."),
    ),
    column(brightness.element),
    column(redraw),
  ];
});
