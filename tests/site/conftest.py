"""Real Chromium on a built site: `_build/html`, or the one that BOOK_SITE names."""

import gzip
import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect, sync_playwright

from tools import system

ROOT = Path(__file__).parents[2]
SITE = Path(os.environ.get("BOOK_SITE", ROOT / "_build/html")).resolve()
AXE = ROOT / "node_modules/axe-core/axe.min.js"
# Every new window would load the browser's own address bar, at half a second each.
LEAN = ["--disable-gpu", "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"]

expect.set_options(timeout=30_000)  # a long page loads slowly beside other tests


@pytest.fixture(scope="session")
def site():
    if not (SITE / "index.html").exists():
        pytest.fail(f"No site in {SITE}: run `nox -s html` first.", pytrace=False)
    return SITE


class _Host(SimpleHTTPRequestHandler):
    """Like a static host, it answers any missing address with the site's 404.html."""

    def send_error(self, code, *details):
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write((SITE / "404.html").read_bytes())


@pytest.fixture
def hosted(site, tmp_path):
    """The site's URL under a sub-path of a static host on loopback."""
    (tmp_path / "courses").mkdir()
    (tmp_path / "courses/book").symlink_to(site)
    handler = partial(_Host, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}/courses/book/"
        server.shutdown()


@pytest.fixture(scope="module")  # Playwright's event loop must not outlive its users
def browser():
    program = system.find("chromium")
    if program is None:
        pytest.fail("Neither Chromium nor Chrome is installed.", pytrace=False)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=LEAN)


def _watch(page, origin, faults):
    """Note what the page loads, and all that must never happen to a reader."""
    page.requested = set()

    def on_request(request):
        if request.url.startswith(origin):
            page.requested.add(request.url)
        elif not request.url.startswith(("data:", "blob:")):
            faults.append(f"third-party request: {request.url}")

    def on_console(message):
        if message.type == "error":  # a file that fails to load arrives here too
            faults.append(f"{message.text} ({message.location['url']})")

    page.on("request", on_request)
    page.on("console", on_console)
    page.on("pageerror", lambda error: faults.append(f"script error: {error}"))


@pytest.fixture
def visit(browser):
    """Open a file or URL as a new reader would, and give the Playwright page.

    `before` is a script to run ahead of each page's own.
    A script error, a failed load or a third-party request fails the test.
    """
    contexts, faults = [], []

    def visit(
        target, *, width=1280, scheme="light", javascript=True, touch=False, before=""
    ):
        url = target.as_uri() if isinstance(target, Path) else target
        context = browser.new_context(
            viewport={"width": width, "height": 800},
            color_scheme=scheme,
            java_script_enabled=javascript,
            has_touch=touch,
            reduced_motion="reduce",
            locale="ko-KR",
        )
        contexts.append(context)
        context.set_default_navigation_timeout(120_000)  # Firefox on a busy machine
        if before:
            context.add_init_script(before)
        page = context.new_page()
        parts = urlsplit(url)
        _watch(page, f"{parts.scheme}://{parts.netloc}/", faults)
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def axe():
    """List axe-core's serious and critical violations within a selector."""
    if not AXE.exists():
        pytest.fail("axe-core is missing: run `npm ci` first.", pytrace=False)
    source = AXE.read_text(encoding="utf-8")

    def violations(page, selector="html", only=None):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        found = page.evaluate(
            """([selector, only]) => axe.run(selector, {
                resultTypes: ["violations"],
                preload: false,  // it would fetch style sheets, which file:// forbids
                ...(only ? {runOnly: only} : {rules: {"target-size": {enabled: true}}}),
            }).then(results => results.violations)""",
            [selector, only],
        )
        return [
            f"{violation['id']}: {node['html'][:160]} {node['failureSummary']}"
            for violation in found
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]

    return violations


@pytest.fixture(scope="session")
def weight():
    """Give the gzipped kB of all that a file:// page loads when read to its end."""

    def kilobytes(page):
        page.evaluate(
            """async () => {
                const shown = [...document.images].filter(i => i.checkVisibility());
                for (const image of shown) image.loading = "eager";
                await Promise.all(shown.map(image => image.decode()));
                await document.fonts.ready;
            }"""
        )
        files = {Path(url2pathname(urlsplit(url).path)) for url in page.requested}
        return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1000

    return kilobytes
