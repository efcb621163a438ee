// Small helps with code and wide things. The page is whole without any of them.
(() => {
  /** Only what overflows needs to be a tab stop, for scrolling by keyboard. */
  function makeScrollersFocusable() {
    const observer = new ResizeObserver((entries) => {
      for (const { target } of entries) {
        if (target.scrollWidth > target.clientWidth)
          target.setAttribute("tabindex", "0");
        else target.removeAttribute("tabindex");
      }
    });
    const scrollers = document.querySelectorAll("pre, .table-scroller, .katex-display");
    const observe = () => {
      observer.disconnect();
      for (const scroller of scrollers) observer.observe(scroller);
    };
    observe();
    document.fonts.addEventListener("loadingdone", observe);
  }

  function addCopyButtons() {
    for (const code of document.querySelectorAll(".highlight pre")) {
      if (code.closest(".cell_output")) continue;
      const button = kobookElement(
        "button",
        { className: "button copy", ariaLive: "polite" },
        "복사",
      );
      button.addEventListener("click", async () => {
        button.textContent = await kobookCopy(code.textContent ?? "", () =>
          getSelection()?.selectAllChildren(code),
        );
        setTimeout(() => button.replaceChildren("복사"), 2500);
      });
      code.after(button);
    }
  }

  makeScrollersFocusable();
  addCopyButtons();
})();
