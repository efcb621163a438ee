// From file://, a browser may ignore `download` and show a notebook as JSON, and it
// lets a page read no file but a script. So each notebook has a twin that is one.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (link?.protocol !== "file:" || !link.href.endsWith(".ipynb")) return;
  event.preventDefault();
  const twin = kobookElement("script", { src: `${link.href}.js` });
  twin.addEventListener("load", () => {
    const type = "application/x-ipynb+json";
    const href = URL.createObjectURL(new Blob([twin.dataset.notebook ?? ""], { type }));
    const download = decodeURIComponent(link.pathname.replace(/.*\//, ""));
    kobookElement("a", { href, download }).click();
    twin.remove();
  });
  twin.addEventListener("error", () => location.assign(link.href));
  document.head.append(twin);
});
