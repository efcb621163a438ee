// The card that shows why a number can be trusted.
//
// A page holds hundreds of numbers, so each paragraph or table is one tab stop and the
// arrow keys move from number to number.
(() => {
  /**
   * @typedef {object} Evidence
   * @property {string} kind
   * @property {string} heading
   * @property {[string, string][]} rows
   * @property {string} expression
   * @property {[string, string] | null} link its text and address
   */

  const data = document.getElementById("evidence")?.textContent;
  if (!data) return;
  /** @type {Record<string, Evidence[]>} */
  const evidence = JSON.parse(data);
  const marks = [...document.querySelectorAll("article [id]")].filter(
    /** @returns {mark is HTMLElement} */
    (mark) => Object.hasOwn(evidence, mark.id) && !mark.closest("a, summary"),
  );
  const card = kobookElement("div", {
    className: "popover evidence-card generated",
    role: "dialog",
    ariaLabel: "근거",
  });
  const popover = kobookPopover(card, () => setShown(null));
  const { close } = popover;
  const keys = kobookElement(
    "p",
    { className: "evidence-keys generated", id: "evidence-keys" },
    "Enter 근거 보기 · ← → 앞뒤의 수 · Esc 닫기",
  );
  /** @type {HTMLElement | null} */
  let shown = null;

  /** @param {Evidence} fact */
  function describe({ kind, heading, rows, expression, link }) {
    const list = kobookElement("dl", {});
    /** @param {string} name @param {Node | string} value */
    const addRow = (name, value) =>
      list.append(kobookElement("dt", {}, name), kobookElement("dd", {}, value));
    for (const [name, value] of rows) addRow(name, value);
    addRow("식", kobookElement("code", {}, expression));
    const title = kobookElement("p", { className: `evidence-kind ${kind}` }, heading);
    const links = link ? [kobookElement("a", { href: link[1] }, link[0])] : [];
    return kobookElement("section", {}, title, list, ...links);
  }

  /** @param {HTMLElement | null} mark */
  function setShown(mark) {
    for (const each of [shown, mark]) {
      each?.classList.toggle("is-open", each === mark);
      if (each?.role) each.ariaExpanded = `${each === mark}`;
    }
    shown = mark;
  }

  /** @param {HTMLElement} mark */
  function open(mark) {
    const button = kobookElement(
      "button",
      { className: "tool", ariaLabel: "닫기" },
      "×",
    );
    button.addEventListener("click", close);
    card.replaceChildren(...evidence[mark.id].map(describe), button);
    popover.open(mark);
    setShown(mark);
  }

  /** @param {HTMLElement} mark @param {string} key */
  function neighbour(mark, key) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return undefined;
    const visible = marks.filter((each) => !each.closest("details:not([open])"));
    return visible[visible.indexOf(mark) + step];
  }

  /** @param {HTMLElement} mark @param {KeyboardEvent} event */
  function onMarkKey(mark, event) {
    if (event.target !== mark || event.altKey || event.metaKey) return;
    const next = neighbour(mark, event.key);
    if (next) next.focus();
    else if (event.key === "Enter" || event.key === " ") open(mark);
    else return;
    event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  function onCardKey(event) {
    if (!shown || event.altKey || event.metaKey) return;
    const next = neighbour(shown, event.key);
    const edge = event.shiftKey ? card : card.lastElementChild;
    if (next) {
      next.scrollIntoView({ block: "nearest" });
      open(next);
    } else if (
      event.key === "Escape" ||
      (event.key === "Tab" && event.target === edge)
    ) {
      close();
    } else return;
    event.preventDefault();
  }

  const blocks = new Set();
  for (const mark of marks) {
    const block = mark.closest("table") ?? mark.closest("p, dt, h1, h2, h3, h4, div");
    mark.tabIndex = blocks.has(block) ? -1 : 0;
    blocks.add(block);
    mark.classList.add("has-evidence");
    mark.setAttribute("aria-describedby", keys.id);
    // A button would flatten a formula's MathML for screen readers.
    if (!mark.querySelector("math, a, .fact")) {
      Object.assign(mark, {
        role: "button",
        ariaHasPopup: "dialog",
        ariaExpanded: "false",
      });
    }
    mark.addEventListener("keydown", (event) => onMarkKey(mark, event));
    mark.addEventListener("click", ({ target }) => {
      const nearest = target instanceof Element && target.closest("a, .has-evidence");
      if (nearest === mark) open(mark);
    });
  }
  card.addEventListener("keydown", onCardKey);
  document.body.append(card, keys);
})();
