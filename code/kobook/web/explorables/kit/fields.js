// A row of numbers to edit, typed as in an answer box.

import { html, hue, set } from "./dom.js";
import { read } from "./reading.js";

/**
 * A field that holds no usable number says so, and keeps its last value.
 * @param {{ name: string, meaning: string, start: string[] }} row
 * @param {string[]} labels @param {number} largest In absolute value.
 * @param {() => void} change
 */
export function numberFields({ name, meaning, start }, labels, largest, change) {
  const values = start.map(() => 0);
  const fault = html("p", { class: "explorable-fault", role: "status" });
  const inputs = labels.map((label, i) =>
    html("input", {
      type: "text",
      value: start[i],
      "aria-label": `${name} ${label}`,
    }),
  );
  function take() {
    const usable = inputs.map((input, i) => {
      const value = read(input.value)?.value ?? Number.NaN;
      const fits = Math.abs(value) <= largest;
      if (fits) values[i] = value;
      set(input, { "aria-invalid": String(!fits) });
      return fits;
    });
    fault.textContent = usable.every(Boolean)
      ? ""
      : `−${largest}에서 ${largest} 사이의 수를 적어 보자.`;
  }
  const title = html("b", { style: `color: ${hue(meaning)}` }, name);
  const element = html("div", { class: "explorable-fields" }, title, ...inputs, fault);
  element.addEventListener("input", () => {
    take();
    change();
  });
  take();
  return { element, values };
}
