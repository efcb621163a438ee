"""Korean book-making for Sphinx. Add `kobook` to a book's extensions."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # a page's cells import `kobook.course`, and need no Sphinx
    from sphinx.application import Sphinx
    from sphinx.util.typing import ExtensionMetadata

# Notebooks are written when numbers and links are final, before the web dresses a page.
_ROOMS = ("markup", "notebooks", "pdf", "web")


def setup(app: "Sphinx") -> "ExtensionMetadata":
    for room in _ROOMS:
        app.setup_extension(f"kobook.{room}")

    return {"env_version": 2}
