// A tap on a figure shows it large enough to read on a phone, and Back returns from it.
// This runs before the page is read, so that the earliest tap works too.
(() => {
  /** @type {HTMLDialogElement | null} */
  let dialog = null;
  const links = () => [...document.querySelectorAll("a.enlarge")];

  /** Show what the history entry says is enlarged. */
  function update() {
    dialog?.close();
    dialog?.remove();
    dialog = null;
    // A copy chooses its shade as the original does, loaded or not.
    const picture =
      links()[history.state?.enlarged]?.firstElementChild?.cloneNode(true);
    if (!picture) return;
    const shown = kobookElement(
      "dialog",
      { className: "enlarged", ariaLabel: "크게 본 그림" },
      kobookElement("div", { tabIndex: 0 }, picture),
      kobookElement("button", { className: "button" }, "닫기"),
    );
    shown.querySelector("img")?.removeAttribute("style");
    shown.addEventListener("click", () => shown.close());
    shown.addEventListener("close", () => shown === dialog && history.back());
    dialog = shown;
    document.body.append(shown);
    shown.showModal();
  }

  // On the window, which hears a click after the document has saved the reader's place.
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a.enlarge");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    history.pushState({ ...history.state, enlarged: links().indexOf(link) }, "");
    update();
  });
  addEventListener("popstate", update);
  document.addEventListener("DOMContentLoaded", () => dialog || update());
})();
