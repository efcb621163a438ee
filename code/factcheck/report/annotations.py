"""Findings as GitHub Actions shows them beside the lines of a pull request."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from factcheck.results import Finding

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotate(root: Path, findings: Iterable[Finding], as_json: bool = False) -> None:
    """Print a workflow command for each finding, if this is a workflow's job."""
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return
    repository = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
    book = root.relative_to(repository) if root.is_relative_to(repository) else root
    for finding in findings:
        file = (book / finding.file).as_posix().translate(_IN_PROPERTY)
        message = finding.message.translate(_IN_MESSAGE)
        print(
            f"::error file={file},line={finding.line},title=factcheck::{message}",
            file=sys.stderr if as_json else sys.stdout,
            flush=True,
        )
