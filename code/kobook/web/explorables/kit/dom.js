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
  return sentence
    .split(/([%°)」])(?=[가-힣])/)
    .flatMap((part, i) => (i % 2 ? [part, html("span", { class: "joint" })] : [part]));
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

/** @param {string} label @param {string} kind @param {() => void} act */
function tool(label, kind, act) {
  const attributes = { type: "button", class: `explorable-${kind} generated` };
  const element = html("button", attributes, label);
  element.addEventListener("click", act);
  return element;
}

/**
 * One figure with two views, live and still, of which the style sheet shows one.
 * Each has its own words in the caption, since the still one's describe only itself.
 * @param {HTMLElement} root @param {HTMLElement} figure @param {() => Child[]} build
 */
function enliven(root, figure, build) {
  const body = html("div", { class: "explorable-body generated" });
  function start() {
    body.replaceChildren(...build());
    // Or Back and reload restore a control's value, and tell the drawing nothing.
    for (const control of body.querySelectorAll("input, select")) {
      set(control, { autocomplete: "off" });
    }
  }
  start();

  /** @param {string} view @param {HTMLElement} wayBack */
  function show(view, wayBack) {
    root.dataset.view = view;
    wayBack.focus({ preventScroll: true });
    figure.scrollIntoView({ block: "nearest" });
  }
  const title = "직접 해 보기";
  const toStill = tool("본문의 그림 보기", "to-still", () => show("still", toLive));
  const toLive = tool(title, "to-live", () => show("live", toStill));
  addEventListener("hashchange", () => {
    if (figure.querySelector(":target") || figure.matches(":target")) {
      delete root.dataset.view; // a link decides, as it does when the page opens
    }
  });

  const caption = figure.querySelector("figcaption") ?? html("figcaption");
  for (const line of root.querySelectorAll(".explorable-try")) {
    const words = caption.querySelector(".caption-text");
    if (words) words.after(line);
    else caption.append(line);
    line.removeAttribute("hidden");
  }
  // A search result names the words that it found, and these may be out of view.
  const found = new URLSearchParams(location.search).getAll("mark");
  const still = caption.querySelector(".caption-text")?.textContent ?? "";
  const here = location.hash === `#${root.closest("section")?.id}`; // no :target yet
  if (here && found.some((word) => still.includes(word))) {
    root.dataset.view = "still";
  }
  const others = [...figure.children].filter((child) => child !== caption);
  figure.replaceChildren(
    caption,
    html(
      "div",
      { class: "explorable-tools" },
      toStill,
      toLive,
      tool("처음으로", "reset", start),
    ),
    html("div", { class: "explorable-live", role: "group", "aria-label": title }, body),
    html("div", { class: "explorable-still" }, ...others),
  );
  root.classList.add("explorable-ready");
}

/**
 * Bring every figure of this name to life. A reset calls `build` again.
 * @param {string} name
 * @param {(values: any) => Child[]} build Gets what the page attached to the figure.
 */
export function mount(name, build) {
  for (const root of document.querySelectorAll(`.explorable[data-figure="${name}"]`)) {
    const [figure, values] = [
      root.querySelector("figure"),
      root.getAttribute("data-values"),
    ];
    if (figure && root instanceof HTMLElement) {
      enliven(root, figure, () => build(JSON.parse(values ?? "{}")));
    }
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
