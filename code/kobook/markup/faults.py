"""How kobook tells an author that a page is wrong."""

from docutils import nodes
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

_logger = logging.getLogger(__name__)


def report(env: BuildEnvironment, message: str, at: nodes.Node) -> None:
    """Fail the build over the page being read, now and until it is mended."""
    _logger.error("%s", message, location=at)
    env.app.statuscode = 1
    env.note_reread()  # or the next build would take the page from its cache, and pass
