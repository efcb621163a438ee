"""Figures from the literature: `cited.yml`, and years from the bibliography."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import yaml

from factcheck.read.book import Book
from factcheck.read.files import compose, read_text
from factcheck.results import Finding, Number, Refusal


class _Figure(NamedTuple):
    value: Number | list[Number]
    where: str


class Literature:
    """The figures that markers may cite, and what is wrong with their files."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._figures: dict[tuple[str, str], _Figure] = {}
        self._keys: set[str] = set()
        self.findings: list[Finding] = []
        try:
            for file in book.bibliographies:
                self._read_bibliography(file)
            if book.cited:
                self._read_figures(book.cited)
        except Refusal as refusal:
            self.findings.append(refusal.finding)

    def missing(self, names: Iterable[tuple[str, str]]) -> str | None:
        """Why one of these figures cannot be cited, if so."""
        for key, name in names:
            if (key, name) not in self._figures:
                home = self._book.cited or "cited.yml"
                home = "the bibliography" if name == "year" else home
                return f"`cited.{key}.{name}` is not in {home}"
        return None

    def where(self, key: str, name: str) -> str:
        """The figure's place in its work; empty for a year."""
        return self._figures[key, name].where

    def figures(self) -> Iterator[tuple[str, str, Number | list[Number]]]:
        """The key, name and value of each."""
        return ((*names, each.value) for names, each in self._figures.items())

    def values(self, names: Iterable[tuple[str, str]]) -> str:
        """The figures as JSON, by key and name."""
        works: dict[str, dict[str, object]] = {}
        for key, name in names:
            works.setdefault(key, {})[name] = self._figures[key, name].value
        return json.dumps(works, sort_keys=True)

    def _read_bibliography(self, file: str) -> None:
        from pybtex.database.input.bibtex import Parser
        from pybtex.exceptions import PybtexError

        text = read_text(self._book.root, file)
        try:
            entries = Parser(person_fields=()).parse_string(text).entries
        except PybtexError as error:
            line = getattr(error, "lineno", None) or 1
            raise Refusal(file, line, "file", f"broken BibTeX: {error}") from None
        for key, entry in entries.items():
            self._keys.add(key)
            date = entry.fields.get("year") or entry.fields.get("date", "")
            if year := re.search("[0-9]{4}", date):
                self._figures[key, "year"] = _Figure(int(year[0]), "")

    def _read_figures(self, file: str) -> None:
        works = compose(read_text(self._book.root, file), file)
        for key, figures in self._pairs(works) if works else ():
            if self._book.bibliographies and key.value not in self._keys:
                self._report(key, f"`{key.value}` is not in the bibliography")
            for name, entry in self._pairs(figures):
                if name.value == "year":
                    self._report(name, "a year comes from the bibliography alone")
                elif figure := self._figure(entry):
                    self._figures[key.value, name.value] = figure

    def _pairs(self, node: yaml.Node) -> Iterator[tuple[yaml.Node, yaml.Node]]:
        if not isinstance(node, yaml.MappingNode):
            self._report(node, "expected `name: value` pairs")
            return
        seen = set()
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                self._report(key, "expected a name")
            elif key.value in seen:
                self._report(key, f"`{key.value}` stands here twice")
            else:
                seen.add(key.value)
                yield key, value

    def _figure(self, entry: yaml.Node) -> _Figure | None:
        is_mapping = isinstance(entry, yaml.MappingNode)
        fields = {k.value: v for k, v in self._pairs(entry)} if is_mapping else {}
        where = fields["where"].value if fields.keys() == {"value", "where"} else None
        if not where or not isinstance(where, str):
            self._report(entry, "write {value: NUMBER, where: PLACE IN THE WORK}")
            return None
        node = fields["value"]
        try:
            if isinstance(node, yaml.SequenceNode):
                return _Figure([_number(item) for item in node.value], where)
            return _Figure(_number(node), where)
        except (ValueError, TypeError):
            self._report(node, "a value is a number such as 1068 or 0.05, or a list")
            return None

    def _report(self, node: yaml.Node, message: str) -> None:
        assert self._book.cited
        line = node.start_mark.line + 1
        self.findings.append(Finding(self._book.cited, line, "cited", message))


def _number(node: yaml.Node) -> Number:
    """Read as Python does: to YAML, 010 is eight and 1e-3 is a word."""
    if re.fullmatch("[-+]?[0-9_]+", node.value):
        return int(node.value)
    if not math.isfinite(number := float(node.value)):
        raise ValueError(number)
    return number
