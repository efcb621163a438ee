"""The notebook link saves a file."""

from pathlib import Path

import pytest

pytestmark = pytest.mark.book

PAGE, NOTEBOOK = "book/perceptron/index.html", "book-perceptron-index.ipynb"


def saved(page, selector):
    with page.expect_download() as started:
        page.click(selector)
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def test_a_notebook_is_saved_from_a_folder(site, visit):
    page = visit(site / PAGE)
    content = (site / "notebooks" / NOTEBOOK).read_bytes()
    assert saved(page, "a.notebook") == (NOTEBOOK, content)
    assert page.url.endswith(PAGE)


def test_a_notebook_and_the_archive_are_saved_from_a_host(site, hosted, visit):
    content = (site / "notebooks" / NOTEBOOK).read_bytes()
    assert saved(visit(hosted + PAGE), "a.notebook") == (NOTEBOOK, content)
    archive = "notebooks.zip", (site / "notebooks.zip").read_bytes()
    assert saved(visit(f"{hosted}book/index.html"), "article a[href$=zip]") == archive
