// Light or dark: the system's choice, unless the reader has made another.
(() => {
  const KEY = "kobook-theme";
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");
  const shownTheme = () => root.dataset.theme ?? systemTheme();

  let printing = false;

  /**
   * Storage throws where the reader has blocked it; a choice then lasts one page.
   * @template T
   * @param {(storage: Storage) => T} use
   */
  function withStorage(use) {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  }

  /** @param {string | null} theme null follows the system */
  function choose(theme) {
    if (theme) root.dataset.theme = theme;
    else delete root.dataset.theme;
  }

  /** @param {boolean} dark */
  function shadeFigures(dark) {
    for (const source of document.querySelectorAll("source[srcset$='-dark.svg']")) {
      source.setAttribute("media", dark ? "screen" : "not all");
    }
  }

  function updatePage() {
    const dark = shownTheme() === "dark";
    document.getElementById("switch-theme")?.setAttribute("aria-pressed", `${dark}`);
    shadeFigures(dark && !printing);
  }

  function toggle() {
    const other = shownTheme() === "dark" ? "light" : "dark";
    const choice = other === systemTheme() ? null : other;
    choose(choice);
    withStorage((storage) =>
      choice ? storage.setItem(KEY, choice) : storage.removeItem(KEY),
    );
    updatePage();
  }

  root.classList.add("js");
  choose(withStorage((storage) => storage.getItem(KEY)));
  system.addEventListener("change", updatePage);
  // A browser prints the shade that it has loaded, and pale labels vanish on paper.
  addEventListener("beforeprint", () => {
    printing = true;
    updatePage();
    for (const image of document.images) image.loading = "eager";
  });
  addEventListener("afterprint", () => {
    printing = false;
    updatePage();
  });
  document.addEventListener("DOMContentLoaded", () => {
    document.getElementById("switch-theme")?.addEventListener("click", toggle);
    updatePage();
  });
})();
