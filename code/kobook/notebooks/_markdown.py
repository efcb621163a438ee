"""A resolved page as the plain Markdown that any notebook viewer shows."""

import re
import textwrap
from collections.abc import Iterable

from docutils import nodes
from sphinx.environment import BuildEnvironment

from kobook.markup.maths import HUE
from kobook.markup.nodes import dialogue, part, problem_title, turn
from kobook.markup.numbering import dotted, heading_number

_SPECIAL = re.compile(r"([\\`*_\[\]<>|$~&#])")


class MarkdownWriter:
    """Numbers and references come out as text, since the rest of the book is absent."""

    def __init__(self, env: BuildEnvironment, docname: str) -> None:
        self._headings = env.toc_secnumbers.get(docname, {})
        self._numbers = env.toc_fignumbers.get(docname, {})
        self._formats = env.config.numfig_format

    def blocks(self, children: Iterable[nodes.Node]) -> str:
        return "\n\n".join(filter(None, map(self.block, children)))

    def block(self, node: nodes.Node) -> str:
        match node:
            case nodes.raw() | nodes.Invisible():
                return ""
            case nodes.figure():  # in a notebook it stays with the cell that drew it
                return (
                    f"({self._formats['figure'] % self._number('figure', node)} 참고)"
                )
            case nodes.Element() if "web-only" in node["classes"]:
                return ""
            case nodes.title() | problem_title():
                return self._heading(node)
            case nodes.math_block():
                number = self._number("displaymath", node)
                tag = rf" \tag{{{number}}}" if number else ""
                return f"$$\n{HUE.sub('', node.astext()).strip()}{tag}\n$$"
            case nodes.literal_block():
                return f"```{node.get('language', '')}\n{node.astext().rstrip()}\n```"
            case nodes.TextElement():
                return self.inline(node)
            case nodes.bullet_list() | nodes.definition_list():
                return "\n".join(self._item("- ", item) for item in node.children)
            case nodes.enumerated_list():
                return "\n".join(self._item("1. ", item) for item in node.children)
            case nodes.table():
                return self._table(node)
            case part():
                return f"({node['letter']}) {self.blocks(node.children)}"
            case turn():
                return f"**{node['speaker']}**: {self.blocks(node.children)}"
            case dialogue():
                turns = self.blocks(node.children)
                return f"<details><summary>풀이 대화</summary>\n\n{turns}\n\n</details>"
        return self.blocks(node.children)

    def inline(self, node: nodes.Node) -> str:
        inner = "".join(map(self.inline, node.children))
        match node:
            case nodes.Text():
                return _SPECIAL.sub(r"\\\1", node.astext())
            case nodes.raw() | nodes.Invisible():
                return ""
            case nodes.math():
                return f"${HUE.sub('', node.astext())}$"
            case nodes.literal():
                return f"`{node.astext()}`"
            case nodes.strong():  # as a tag, or a particle after it would undo it
                return f"<b>{inner}</b>"
            case nodes.emphasis():
                return f"<i>{inner}</i>"
            case nodes.reference() if "://" in node.get("refuri", ""):
                return f"[{inner}]({node['refuri']})"
        return inner

    def caption(self, kind: str, owner: nodes.Element) -> str:
        """The numbered caption of a figure or table, if it has one."""
        number = self._number(kind, owner)
        label = f"**{self._formats[kind] % number}** " if number else ""
        for child in owner.children:
            if isinstance(child, nodes.caption | nodes.title):
                return label + self.inline(child)
        return ""

    def _number(self, kind: str, node: nodes.Element) -> str:
        numbers = self._numbers.get(kind, {})
        found = next((numbers[name] for name in node["ids"] if name in numbers), ())
        return dotted(found)

    def _heading(self, title: nodes.Element) -> str:
        level, ancestor = int(isinstance(title, problem_title)), title.parent
        while ancestor is not None:
            level += isinstance(ancestor, nodes.section)
            ancestor = ancestor.parent
        anchor = "" if level == 1 else f"#{next(iter(title.parent['ids']), '')}"
        number = self._headings.get(anchor)
        prefix = f"{heading_number(number)} " if number else ""
        return f"{'#' * level} {prefix}{self.inline(title)}"

    def _item(self, bullet: str, item: nodes.Node) -> str:
        joint = ": " if isinstance(item, nodes.definition_list_item) else "\n\n"
        text = joint.join(map(self.block, item.children))
        return bullet + textwrap.indent(text, " " * len(bullet)).lstrip()

    def _table(self, table: nodes.table) -> str:
        rows = [
            [self.inline(entry).replace("\n", " ") for entry in row.children]
            for row in table.findall(nodes.row)
        ]
        rows.insert(1, ["---"] * len(rows[0]))
        grid = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        return f"{self.caption('table', table)}\n\n{grid}".lstrip()
