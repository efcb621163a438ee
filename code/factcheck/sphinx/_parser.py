"""MyST-NB's parser, given the outputs of the checked run so that it runs nothing.

MyST-NB has no hook for outputs, but it reads a notebook through any function named
in `nb_custom_formats`. That setting is changed for the length of one page.
"""

from pathlib import Path

import nbformat
from docutils import nodes
from myst_nb import sphinx_

from factcheck.read.files import lookup
from factcheck.sphinx._build import build_of
from factcheck.sphinx._outputs import notebook_of
from factcheck.sphinx._tags import untagged


class Parser(sphinx_.Parser):  # type: ignore[misc]
    """Shows the outputs of the checked run, rather than running the page again."""

    def parse(self, inputstring: str, document: nodes.document) -> None:
        env = document.settings.env
        page, settings = build_of(env).page(env.docname), env.mystnb_config
        mode = lookup(page and page.metadata, "mystnb", "execution_mode")
        is_inline = (mode or settings.execution_mode) == "inline"
        if page and build_of(env).run(env.docname) and not is_inline:
            notebook = notebook_of(env, env.docname, inputstring)
            if mode:
                notebook.metadata.mystnb.execution_mode = "off"
            reader = (f"{__name__}.given", {"notebook": notebook})
            env.mystnb_config = settings.copy(
                custom_formats={Path(page.file).suffix: reader}, execution_mode="off"
            )
        try:
            super().parse(inputstring, document)
        finally:
            env.mystnb_config = settings
        saved = Path(settings.output_folder, f"{env.docname}.ipynb")
        if page and page.markers and saved.exists():  # MyST-NB's copy for download
            notebook = nbformat.read(saved, nbformat.NO_CONVERT)
            nbformat.write(untagged(notebook), saved)


def given(text: str, notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """A reader for `nb_custom_formats` that has nothing left to read."""
    return notebook
