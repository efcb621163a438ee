// What the theme's scripts share: making elements, copying text, and popovers.

/**
 * Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Name]}
 */
// biome-ignore lint/correctness/noUnusedVariables: the other scripts call it
function kobookElement(name, properties, ...children) {
  const element = document.createElement(name);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * Copy a text, and say how it went.
 * @param {string} text
 * @param {() => void} select selects it instead, where the clipboard is closed to pages
 */
// biome-ignore lint/correctness/noUnusedVariables: the other scripts call it
async function kobookCopy(text, select) {
  try {
    await navigator.clipboard.writeText(text);
    return "복사했다";
  } catch {
    select();
    return "선택한 것을 직접 복사하자";
  }
}

/**
 * Make an element a popover: one is open at a time, and Esc, a link inside it, or a
 * tap or the focus outside it closes it. The browser's own are missing from iOS 16,
 * and ignore a tap outside before iOS 18.3.
 * @param {HTMLElement} element hidden by its style unless it has the class `is-open`
 * @param {(opener: HTMLElement) => void} [onClose]
 */
// biome-ignore lint/correctness/noUnusedVariables: the other scripts call it
function kobookPopover(element, onClose) {
  /** @type {HTMLElement | null} */
  let opener = null;
  /** @param {EventTarget | null} target */
  const isOutside = (target) =>
    target instanceof Node && !element.contains(target) && !opener?.contains(target);

  /** Below the opener, or above it where only that has room. */
  function place() {
    if (!opener || !element.matches(".popover")) return;
    const gap = 8;
    const box = opener.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = element;
    const rightmost = document.documentElement.clientWidth - width - gap;
    const left = Math.min(box.left + box.width / 2 - width / 2, rightmost);
    const above = box.bottom + gap + height > innerHeight && box.top > height + gap;
    const top = above ? box.top - height - gap : box.bottom + gap;
    element.style.left = `${scrollX + Math.max(gap, left)}px`;
    element.style.top = `${scrollY + top}px`;
  }

  /** @param {HTMLElement} from what the reader tapped */
  function open(from) {
    if (opener) onClose?.(opener);
    opener = from;
    element.classList.add("is-open");
    place();
    element.focus({ preventScroll: true }); // which closes any other popover
  }

  function close() {
    const from = opener;
    if (!from) return;
    opener = null;
    if (element.contains(document.activeElement)) from.focus({ preventScroll: true });
    element.classList.remove("is-open");
    onClose?.(from);
  }

  element.tabIndex = -1;
  element.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a[href]")) close();
  });
  // iOS sends a tap on plain text only to listeners on the body or below it.
  // A swipe ends in pointercancel, so scrolling leaves the popover open.
  let pressedOutside = false;
  document.body.addEventListener("pointerdown", ({ target }) => {
    pressedOutside = isOutside(target);
  });
  document.body.addEventListener("pointerup", () => pressedOutside && close());
  document.addEventListener("focusin", ({ target }) => isOutside(target) && close());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  addEventListener("resize", place);
  return { open, close };
}
