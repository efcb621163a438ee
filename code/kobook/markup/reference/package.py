"""The book's own package, read as text: an import would go stale in a preview."""

from importlib.util import find_spec
from pathlib import Path

from sphinx.config import Config
from sphinx.errors import ConfigError


def folder(config: Config) -> Path | None:
    """Where the package that `kobook_package` names is, if it names one."""
    if not (name := config.kobook_package):
        return None
    spec = find_spec(name) if name.isidentifier() else None
    if spec is None or not spec.submodule_search_locations:
        raise ConfigError(f"kobook_package: no top-level package '{name}' is installed")
    return Path(next(iter(spec.submodule_search_locations))).resolve()
