"""MyST's own parser, set up as the book sets it up and made to report positions.

The parser keeps no offsets. So each marker's role is first renamed after its offset,
from `{num}` to `{num:at-57}`, and the tokens then tell which of these are markers.
"""

import re
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_inline import StateInline
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.mdit import create_md_parser

from factcheck.read.markers import ROLES

_ROLE = "|".join(ROLES)
STAMP = re.compile(rf"(?P<role>{_ROLE}):at-(?P<start>[0-9]{{1,9}})")
#: A renamed role, with its content unless the backticks are missing.
STAMPED = re.compile(
    rf"\{{{STAMP.pattern}\}}(?:(?P<ticks>`++)(?P<content>.+?)(?P=ticks))?", re.DOTALL
)
# The newer names are common words, so they need their backtick to count.
_CANDIDATE = re.compile(rf"\{{(?:num|claim|plain|(?:{_ROLE})(?=\}}`))(?=\}})")
_ON_ONE_LINE = re.compile(rf"(?<!`)\{{(?:{_ROLE})\}}`[^`\n]*>`")
#: Within a marker, these must not split a table's cell or end a formula.
_SHIELDS = {"|": "\3", "$": "\5"}
_OPENING_FENCE = re.compile(r"(?m)^[ \t>]*`{3,}\{.*")
TICK = "\4"  #: a marker's backtick in a fence's first line, where MyST allows none
#: These change no numeral, and are slow.
_IDLE = {"linkify", "replacements", "smartquotes"}


def parser(settings: Mapping[str, Any]) -> MarkdownIt:
    """From MyST's settings, less `myst_`. Raises TypeError or ValueError if wrong."""
    known = {each.name for each in fields(MdParserConfig)}
    chosen = {name: value for name, value in settings.items() if name in known}
    chosen["enable_extensions"] = set(chosen.get("enable_extensions") or ()) - _IDLE
    markdown = create_md_parser(MdParserConfig(**chosen), RendererHTML)
    markdown.inline.ruler.before("text", "positions", _note_position)
    markdown.disable(["wordcount", "linkify"], ignoreInvalid=True)
    return markdown


def _note_position(state: StateInline, silent: bool) -> bool:
    """An inline rule that matches nothing, and tells the last token where it ended."""
    if state.tokens and not silent:
        state.tokens[-1].meta.setdefault("end", state.pos)
    return False


def stamped(text: str, offset: int) -> str:
    """`text`, which starts at `offset`, with each possible marker renamed."""
    text = _ON_ONE_LINE.sub(_shielded, text)
    text = _CANDIDATE.sub(lambda each: f"{each[0]}:at-{offset + each.start()}", text)
    return _OPENING_FENCE.sub(lambda line: STAMPED.sub(_tickless, line[0]), text)


def _shielded(marker: re.Match[str]) -> str:
    return re.sub(r"(?<!\\)[|$]", lambda sign: _SHIELDS[sign[0]], marker[0])


def _tickless(marker: re.Match[str]) -> str:
    return marker[0].replace("`", TICK)


def unstamped(text: str) -> str:
    """As the author typed it."""
    for sign, shield in {**_SHIELDS, "`": TICK}.items():
        text = text.replace(shield, sign)
    return STAMP.sub(r"\g<role>", text)
