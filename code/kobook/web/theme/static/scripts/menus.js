// The book's contents and the page's headings.
(() => {
  /** Without scripts a menu is the browser's popover, where the browser has those. */
  function takeOver(/** @type {HTMLElement} */ menu) {
    const button = document.getElementById(`open-${menu.id}`);
    if (!button) return;
    const popover = kobookPopover(menu, () => {
      button.ariaExpanded = "false";
    });
    menu.removeAttribute("popover");
    button.removeAttribute("popovertarget");
    button.ariaExpanded = "false";
    button.addEventListener("click", () => {
      if (menu.matches(".is-open")) return popover.close();
      popover.open(button);
      button.ariaExpanded = "true";
      showCurrent(menu);
    });
    menu.querySelector(".tool")?.addEventListener("click", popover.close);
    showCurrent(menu);
  }

  /** @param {HTMLElement} menu */
  function showCurrent(menu) {
    const current = menu.querySelector("[aria-current]");
    if (current instanceof HTMLElement && current.offsetTop > menu.clientHeight * 0.8) {
      menu.scrollTop = current.offsetTop - menu.clientHeight / 2;
    }
  }

  function trackHeadings() {
    const links = [...document.querySelectorAll("#headings a")];
    const update = () => {
      const current = links.findLast((link) => {
        const section = document.getElementById(
          link.getAttribute("href")?.slice(1) ?? "",
        );
        return section && section.getBoundingClientRect().top < innerHeight / 3;
      });
      for (const link of links) link.ariaCurrent = link === current ? "location" : null;
    };
    addEventListener("scroll", update, { passive: true });
  }

  for (const menu of document.querySelectorAll("nav")) {
    if (menu.matches(".menu")) takeOver(menu);
  }
  trackHeadings();
})();
