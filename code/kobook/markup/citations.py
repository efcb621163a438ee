"""The works that cited figures come from."""

import re
from typing import NamedTuple

from sphinx.environment import BuildEnvironment

from factcheck.sphinx import Citation


class Source(NamedTuple):
    """A cited work, and its entry in the bibliography if it has one."""

    name: str
    title: str = ""
    docname: str = ""
    anchor: str = ""


def source(env: BuildEnvironment, citation: Citation) -> Source:
    for work in getattr(env.domains.get("cite"), "citations", ()):
        if work.key == citation.key:
            label = f"[{work.formatted_entry.label}]"
            title = re.sub("[{}]", "", work.entry.fields.get("title", ""))
            return Source(label, title, work.bibliography_key.docname, work.citation_id)
    return Source(citation.key)
