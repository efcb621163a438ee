r"""Mathematics typeset at build time by KaTeX, as HTML with MathML beside it.

`\hue{margin}{\kappa}` colours a symbol by its meaning in the palette.
"""

import json
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from kobook.markup import palette
from kobook.markup.faults import report

_HERE = Path(__file__).parent
KATEX = _HERE / "vendor" / "katex"
HUE = re.compile(r"\\hue\s*\{([^}]*)\}")
_TYPESET: dict[tuple[str, bool], dict[str, str]] = {}  # by TeX, and whether displayed


def typeset(formulas: Sequence[nodes.Element]) -> list[dict[str, str]]:
    """Each formula's `html`, or its `error`."""
    wanted = [(f.astext(), isinstance(f, nodes.math_block)) for f in formulas]
    if new := [*{*wanted} - _TYPESET.keys()]:
        _TYPESET.update(zip(new, _run_katex(new), strict=True))
    return [_TYPESET[formula] for formula in wanted]


def _run_katex(request: list[tuple[str, bool]]) -> list[dict[str, str]]:
    node = shutil.which("node")
    if node is None:
        raise ExtensionError("Typesetting mathematics needs Node.js: `node` not found")
    answer = subprocess.check_output(
        [node, _HERE / "typeset.cjs", KATEX / "katex.min.js"],
        input=json.dumps(request).encode(),
    )
    return list(json.loads(answer))


def _typeset_page(app: Sphinx, doctree: nodes.document) -> None:
    formulas = [*doctree.findall(nodes.math), *doctree.findall(nodes.math_block)]
    if not formulas:
        return
    meanings = palette.shades(app, "light")
    for formula, result in zip(formulas, typeset(formulas), strict=True):
        formula["html"] = result.get("html", "")
        if "error" in result:
            report(app.env, result["error"], formula)
        for meaning in sorted(set(HUE.findall(formula.astext())) - meanings.keys()):
            report(app.env, f"the palette has no hue '{meaning}'", formula)


def as_html(formula: nodes.Element) -> str:
    if "html" not in formula:  # made by an extension after the page was read
        return typeset([formula])[0]["html"]
    return str(formula["html"])


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _typeset_page, priority=400)  # before titles are copied
