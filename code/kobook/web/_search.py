"""The search index: every section's whole text, as a script that file:// can load.

Korean words take particles and endings, so Sphinx's index of whole words misses
half of their uses. The browser looks through the text itself instead.
"""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import cast

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from kobook.markup import terms
from kobook.web import _navigation
from kobook.web._shared import (
    Context,
    cache_file,
    classes,
    is_site,
    readable_text,
    script_json,
)


def _record(app: Sphinx, docname: str) -> Path:
    return cache_file(app, f"search/{docname}.json")


def _is_display(tag: Tag) -> bool:
    """Code and equations are searched too, but make poor excerpts."""
    return tag.name == "pre" or (tag.name == "div" and "math" in classes(tag))


def _section(section: Tag, terms_by_anchor: dict[str, str]) -> Context:
    def own(tags: Iterable[Tag]) -> list[Tag]:
        return [tag for tag in tags if tag.find_parent("section") is section]

    heading = section.find(re.compile("^h[1-6]$"), recursive=False)
    return {
        "anchor": section["id"],
        "title": readable_text(heading) if heading else "",
        "text": readable_text(
            section,
            skip=lambda tag: (
                tag is heading or tag.name == "section" or _is_display(tag)
            ),
        ),
        "displays": " ".join(map(readable_text, own(section.find_all(_is_display)))),
        "defines": {
            terms_by_anchor[str(tag["id"])]: tag["id"]
            for tag in own(section.find_all(id=True, class_="defined"))
        },
    }


def note_page(
    app: Sphinx, docname: str, body: BeautifulSoup, doctree: nodes.document
) -> None:
    """Keep a page's text, since a later build may not write the page again."""
    terms_by_anchor = {
        anchor: node["term"]
        for node in doctree.findall(nodes.inline)
        if "defined" in node["classes"]
        for anchor in node["ids"]
    }
    sections = body.find_all("section", id=True)
    record = {
        "sections": [_section(section, terms_by_anchor) for section in sections],
        "listing": body.find(class_=["fact-list", "glossary"]) is not None,
    }
    _record(app, docname).write_text(json.dumps(record), "utf-8")


def _unrecorded_pages(app: Sphinx, env: object) -> list[str]:
    pages = sorted(app.env.found_docs) if is_site(app) else []
    return [docname for docname in pages if not _record(app, docname).exists()]


def _replace_sphinx_search(app: Sphinx) -> None:
    if is_site(app):
        cast(StandaloneHTMLBuilder, app.builder).search = False


def _publish(app: Sphinx) -> Iterator[tuple[str, Context, str]]:
    pages = [
        {
            "url": app.builder.get_relative_uri("search", page.docname),
            "title": page.label,
        }
        | json.loads(_record(app, page.docname).read_bytes())
        for page in _navigation.contents(app).walk()
    ]
    names = {
        name: [name, *term.synonyms, *term.english.split(", ")]
        for name, term in terms.table(app).items()
    }
    index = script_json({"pages": pages, "terms": names})
    Path(app.outdir, "searchindex.js").write_text(
        f"const BOOK_INDEX={index};\n", "utf-8"
    )
    yield "search", {}, "search.html"


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _replace_sphinx_search)
    app.connect("env-get-updated", _unrecorded_pages)
    app.connect("html-collect-pages", _publish)
