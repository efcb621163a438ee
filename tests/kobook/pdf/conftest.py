"""Build small books with the real command, and read PDFs back."""

import re
import shutil
import subprocess
import sys
import textwrap
from functools import cached_property
from pathlib import Path

import pytest
import yaml
from pypdf import PdfReader

ROOT = Path(__file__).parents[3]


class Pdf:
    def __init__(self, path):
        self.path = path
        self.reader = PdfReader(path)

    def poppler(self, program, *options, output=("-",)):
        command = [program, *options, self.path, *output]
        return subprocess.check_output(command, encoding="utf-8")

    @cached_property
    def pages(self):
        return self.poppler("pdftotext", "-layout").split("\f")[:-1]

    @cached_property
    def text(self):
        return self.text_of(range(len(self.pages)))

    def text_of(self, pages):
        """Without spaces or running heads, so that line breaks do not matter."""
        text = "".join(self._bodies[page] for page in pages)
        return re.sub(r"\s", "", text)

    @cached_property
    def _bodies(self):
        below_head = ("-x", "0", "-y", "66", "-W", "999", "-H", "999")
        return self.poppler("pdftotext", "-raw", *below_head).split("\f")

    @cached_property
    def bookmarks(self):
        """(depth, title, page index), in reading order."""

        def walk(items, depth):
            for item in items:
                if isinstance(item, list):
                    yield from walk(item, depth + 1)
                else:
                    page = self.reader.get_destination_page_number(item)
                    yield depth, item.title, page

        return list(walk(self.reader.outline, 0))

    @cached_property
    def link_targets(self):
        links = [
            annotation.get_object()["/A"]
            for page in self.reader.pages
            for annotation in page.get("/Annots", [])
        ]
        return {link["/D"] for link in links if link["/S"] == "/GoTo"}


@pytest.fixture(scope="session")
def read_pdf():
    return Pdf


@pytest.fixture(scope="session")
def print_book(tmp_path_factory):
    """Write {path: text} beside the real settings, and run the command on it."""

    def run(files, **settings):
        root = tmp_path_factory.mktemp("print") / "작은 책"
        (root / "book").mkdir(parents=True)
        for name in ("terms.yml", "references.bib", "cited.yml"):
            shutil.copy(ROOT / "book" / name, root / "book")
        config = yaml.safe_load((ROOT / "_config.yml").read_bytes()) | settings
        sphinx = config["sphinx"]["config"]
        sphinx["factcheck_require"] = []  # these pages are about print
        sphinx["kobook_wheel"] = ""  # no project stands beside them
        sphinx["kobook_palette"] = str(ROOT / sphinx["kobook_palette"])
        defaults = {
            "_config.yml": yaml.safe_dump(config),
            "_toc.yml": "root: index\noptions: {numbered: 2}\nentries: [{file: one}]\n",
            "index.md": "(preface)=\n# 머리말\n",
        }
        for name, text in (defaults | files).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(text, str):
                text = textwrap.dedent(text).lstrip("\n").encode()
            (root / name).write_bytes(text)
        command = [sys.executable, "-m", "kobook.pdf", root]
        result = subprocess.run(command, capture_output=True, encoding="utf-8")
        result.shelf = root / "_build" / "pdf"
        return result

    return run
