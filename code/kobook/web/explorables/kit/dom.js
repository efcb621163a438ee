// Making elements, and writing numbers as the book does.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.append(...children);
  return set(element, attributes);
}

/** Keep a particle on the line of its sign, as in 100%에. @param {string} sentence */
export function unbroken(sentence) {
  const [first, ...rest] = sentence.split(/(?<=[%°)」])(?=[가-힣])/);
  return [first, ...rest.flatMap((part) => [html("span", { class: "joint" }), part])];
}

/** The palette's colour for a meaning, in any theme. @param {string} meaning */
export function hue(meaning) {
  return `var(--hue-${meaning})`;
}

/** A letter as the equations set it. @param {string} letter @param {string} meaning */
export function symbol(letter, meaning) {
  return html("var", { style: `color: ${hue(meaning)}` }, letter);
}

/** With thousands commas and a true minus. @param {number} value */
export function fixed(value, places = 0, fewestPlaces = places) {
  const text = value.toLocaleString("en-US", {
    minimumFractionDigits: fewestPlaces,
    maximumFractionDigits: places,
  });
  return text.replace(/^-(?=[0.]+$)/, "").replace("-", "−");
}

/** @param {number} share */
export function percent(share, places = 1) {
  return `${fixed(100 * share, places)}%`;
}

/**
 * Bring every figure of this name to life, above its stand-in.
 * @param {string} name
 * @param {(values: any) => Child[]} build Gets what the page attached to the figure.
 */
export function mount(name, build) {
  for (const root of document.querySelectorAll(`.explorable[data-figure="${name}"]`)) {
    const parts = build(JSON.parse(root.getAttribute("data-values") ?? "{}"));
    const title = "직접 해 보기";
    const invitation = [...root.querySelectorAll(".explorable-try")];
    root.prepend(
      html(
        "div",
        { class: "explorable-live", role: "group", "aria-label": title },
        html("p", { class: "explorable-title generated" }, title),
        ...invitation,
        html("div", { class: "explorable-body generated" }, ...parts),
      ),
    );
    for (const line of invitation) line.removeAttribute("hidden");
  }
}

/** One side of a figure: beside the other, or under it on a phone. @param {Child[]} parts */
export function column(...parts) {
  return html("div", { class: "explorable-column" }, ...parts);
}

/** Controls that stand side by side while they fit. @param {Child[]} parts */
export function row(...parts) {
  return html("div", { class: "explorable-row" }, ...parts);
}

/** A small line that says how to read the drawing by it. @param {string} words */
export function hint(words) {
  return html("p", { class: "explorable-hint" }, ...unbroken(words));
}
