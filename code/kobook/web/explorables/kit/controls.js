// Native controls, and the readout that speaks for a drawing.

import { html, set, unbroken } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

const QUIET_MS = 400; // a screen reader hears where a drag ends, not every step
let groups = 0;

/** @param {string} label @param {() => void} act */
export function button(label, act) {
  const element = html("button", { type: "button" }, label);
  element.addEventListener("click", () => {
    if (element.getAttribute("aria-disabled") !== "true") act();
  });
  return element;
}

/** Not `disabled`, which drops the focus. @param {Element} control @param {boolean} on */
export function enable(control, on) {
  set(control, { "aria-disabled": String(!on) });
}

/** @param {string} label @param {boolean} checked @param {() => void} change */
export function checkbox(label, checked, change) {
  const input = html("input", { type: "checkbox" });
  input.checked = checked;
  input.addEventListener("change", change);
  return { input, element: html("label", { class: "explorable-check" }, input, label) };
}

/**
 * Radio buttons, the first one chosen.
 * @param {string} label @param {Child[][]} options @param {(index: number) => void} pick
 */
export function choice(label, options, pick) {
  const name = `explorable-choice-${label}-${groups++}`;
  const labels = options.map((words, index) => {
    const input = html("input", { type: "radio", name });
    input.checked = index === 0;
    input.addEventListener("change", () => pick(index));
    return html("label", {}, input, ...words);
  });
  const attributes = { class: "explorable-choice", role: "radiogroup" };
  return html("div", { ...attributes, "aria-label": label }, ...labels);
}

/**
 * @param {Child[]} label
 * @param {{ min: number, max: number, step?: number }} range
 * @param {(value: number) => void} change
 */
export function slider(label, range, change) {
  const name = html("span", {}, ...label);
  const input = html("input", {
    type: "range",
    "aria-label": name.textContent,
    ...range,
  });
  const shown = html("b", { "aria-hidden": "true" });
  input.addEventListener("input", () => change(input.valueAsNumber));
  return {
    element: html("label", { class: "explorable-slider" }, name, input, shown),
    /** @param {number} value @param {string} text */
    show(value, text, max = range.max) {
      set(input, { max, "aria-valuetext": text }).valueAsNumber = value;
      shown.textContent = text;
    },
  };
}

/**
 * Labelled values and a sentence under them, read aloud when they settle.
 * @template {string} Name
 * @param {Record<Name, Child[]>} labels
 */
export function readout(labels) {
  const entries = /** @type {Name[]} */ (Object.keys(labels)).map((name) => ({
    name,
    term: html("dt", {}, ...labels[name]),
    value: html("dd", { "data-shows": name }),
  }));
  const list = entries.map(({ term, value }) => html("div", {}, term, value));
  const note = html("p", { class: "explorable-note", "data-shows": "note" });
  const status = html("p", { class: "visually-hidden", role: "status" });
  let timer = 0;
  return {
    element: html(
      "div",
      { class: "explorable-readout" },
      html("dl", {}, ...list),
      note,
      status,
    ),
    /** @param {Record<Name, string>} values @param {string} sentence */
    show(values, sentence) {
      for (const { name, value } of entries) value.textContent = values[name];
      note.replaceChildren(...unbroken(sentence));
      if (!status.isConnected) return; // say nothing while the page loads
      const pairs = entries.map(
        ({ name, term }) => `${term.textContent} ${values[name]}`,
      );
      clearTimeout(timer);
      timer = setTimeout(() => {
        status.textContent = `${pairs.join(", ")}. ${sentence}`;
      }, QUIET_MS);
    },
  };
}
