"""`{module-reference}` and `{code-guide}`: in full on the site, in brief on paper."""

from itertools import groupby
from typing import cast

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.domains.python import PythonDomain
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

from kobook.markup.faults import report
from kobook.markup.numbering import reference_number
from kobook.markup.reference import package, uses

ENTRY = "kobook_entry"  #: an attribute of a module's box


def boxes(doctree: nodes.document, css_class: str) -> list[nodes.container]:
    found = doctree.findall(nodes.container)
    return [box for box in found if css_class in box["classes"]]


class ModuleReference(SphinxDirective):
    """A box with the module's name, then the author's words about it."""

    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        name, box = self.arguments[0], nodes.container(classes=["module-reference"])
        self.set_source_info(box)
        try:
            box[ENTRY] = entry = self._read(name).entry()
            top = self._read(self.config.kobook_package)
        except (LookupError, SyntaxError, UnicodeError) as error:
            report(self.env, f"no reference for '{name}': {error}", box)
            return []
        domain = cast(PythonDomain, self.env.get_domain("py"))
        kinds = {each.name: each.kind for each in entry.walk()}
        for full, kind in kinds.items():
            domain.note_object(full, kind, full, location=box)
        for short, full in top.imports.items():
            alias = f"{self.config.kobook_package}.{short}"
            if full in kinds and alias not in kinds:
                domain.note_object(alias, kinds[full], full, aliased=True, location=box)
        self.state.nested_parse(self.content, self.content_offset, box)
        return [box]

    def _read(self, name: str) -> package.Module:
        if (home := package.folder(self.config)) is None:
            raise LookupError("kobook_package is not set")
        if (file := package.file_of(home, name)) is None:
            raise LookupError(f"'{home.name}' has no such module")
        self.env.note_dependency(str(file))
        return package.Module(name, file)


class CodeGuide(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        box = nodes.container(classes=["generated", "code-guide"])
        self.set_source_info(box)
        if not self.config.kobook_package:
            report(self.env, "a code-guide needs kobook_package", box)
        return [box]


def module_of(env: BuildEnvironment, name: str) -> str:
    """The module that an entry stands in."""
    while (entry := uses.entry_of(env, name)) and entry.objtype != "module":
        name = name.rpartition(".")[0]
    return name


def _chapters(env: BuildEnvironment) -> list[nodes.paragraph]:
    """Each numbered section with its modules, a chapter to a paragraph."""
    numbered = [each for each in uses.by_section(env).items() if each[0].number]
    paragraphs = []
    for _, sections in groupby(numbered, lambda each: each[0].number[0]):
        paragraph = nodes.paragraph()
        for section, entries in sections:
            modules = {module_of(env, each.node_id) for each in entries}
            names = sorted(name.partition(".")[2] or name for name in modules)
            paragraph += nodes.strong("", reference_number(section.number))
            paragraph += [nodes.Text(" "), nodes.literal("", ", ".join(names))]
            paragraph += nodes.Text(". ")
        paragraphs.append(paragraph)
    return paragraphs


def _tex(command: str) -> nodes.raw:
    return nodes.raw("", command, format="latex")


def summarise(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Off the site, a module is a line, to which links to its members lead too."""
    if app.builder.format == "html" or not app.config.kobook_package:
        return
    for guide in boxes(doctree, "code-guide"):
        # Names are not hyphenated, so their lines cannot be justified.
        guide += [_tex(r"\begin{flushleft}"), *_chapters(app.env)]
        guide += _tex(r"\end{flushleft}")
    for box in boxes(doctree, "module-reference"):
        entry = box.attributes.pop(ENTRY)
        lead = box[0] if box.children else None
        if not isinstance(lead, nodes.paragraph):
            box.insert(0, lead := nodes.paragraph())
        target = nodes.target(ids=[each.name for each in entry.walk()])
        lead[:0] = [target, nodes.literal("", entry.name), nodes.Text(" ")]
