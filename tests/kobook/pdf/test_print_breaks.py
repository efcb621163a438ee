"""Where pages may not break, tried after text of many lengths."""

import io
import re

import pytest
from matplotlib.figure import Figure

LETTERS = "abcdefgh"


def section(letter, lines):
    listing = f"listing {letter}\n" * 20
    return (
        f"(part-{letter})=\n## 마디 {letter}\n\n"
        + "글.\n\n" * lines
        + f"```text\n{listing}```\n\n"
        + f"```{{figure}} tall.pdf\n\n그림말 {letter}\n```\n\n"
    )


@pytest.fixture(scope="module")
def book(print_book, read_pdf):
    figure = io.BytesIO()
    Figure(figsize=(3, 3.5)).savefig(figure, format="pdf")
    sections = "".join(section(each, 3 * n + 1) for n, each in enumerate(LETTERS))
    pages = {"one.md": f"(one)=\n# 장\n\n{sections}", "tall.pdf": figure.getvalue()}
    result = print_book(pages)
    assert result.returncode == 0, result.stderr
    return read_pdf(result.shelf / "book.pdf")


def test_a_short_listing_stays_on_one_page(book):
    for letter in LETTERS:
        assert {page.count(f"listing {letter}") for page in book.pages} == {0, 20}


def test_a_figure_comes_before_the_next_heading(book):
    found = re.findall(r"(마디|그림말) ([a-h])$", "\n".join(book.pages), re.MULTILINE)
    assert found == [(word, each) for each in LETTERS for word in ("마디", "그림말")]
