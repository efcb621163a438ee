"""The book as a site: its theme, font, figures, evidence cards and search."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from kobook.web import (
    _assets,
    _bibliography,
    _edition,
    _figures,
    _font,
    _index,
    _maths,
    _navigation,
    _page,
    _rereading,
    _rewriting,
    _search,
    _sections,
    _translator,
    cards,
    coding,
    explorables,
    reference,
)

_PARTS = (
    _translator,
    _maths,
    explorables,
    coding,
    _assets,
    _bibliography,
    _edition,
    cards,
    _figures,
    _font,
    _index,
    _navigation,
    _page,
    _rereading,
    _rewriting,
    reference,
    _search,
    _sections,
)


def _configure(app: Sphinx, config: Config) -> None:
    config.html_theme = "kobook"
    config.html_theme_options = {}  # Jupyter Book's are meant for its own theme
    config.html_copy_source = False  # readers never see marker syntax
    config.html_permalinks_icon = "#"


def setup(app: Sphinx) -> None:
    app.add_config_value("kobook_tagline", "", "html", str)
    app.add_html_theme("kobook", str(Path(__file__).parent / "theme"))
    app.connect("config-inited", _configure)
    for part in _PARTS:
        part.setup(app)
