"""What a kernel is asked, and what running a page gives."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from factcheck.read.expressions import Expression
from factcheck.read.page import Page
from factcheck.results import Finding

CITED_ALONE = ""  #: in place of a page, for expressions that need no kernel


class Question(NamedTuple):
    """All that decides a value, beside the page's own code."""

    code: str
    cited: str = "{}"  #: the cited figures that it reads, as JSON
    tex: str = ""  #: the formula to try against it
    after: int = -1  #: how many cells have run when it is asked; -1 for all


@dataclass(frozen=True)
class Ask:
    """How one marker gets its value."""

    expression: Expression  #: as it is evaluated
    question: Question = Question("")  # noqa: RUF009
    page: str = CITED_ALONE  #: whose kernel answers
    working: Question | None = None  #: the arithmetic that must give the same
    missing: str = ""  #: what it names that does not exist


class Job(NamedTuple):
    """A page to run."""

    page: Page
    questions: dict[Question, tuple[str, int]]  #: each with a file and line that ask it
    stream: int | None = None  #: see `streams.py`


@dataclass
class Run:
    """A run with findings is never kept."""

    outcomes: dict[Question, dict[str, Any]] = field(default_factory=dict)
    binders: dict[str, list[int]] = field(default_factory=dict)  #: cells, by name
    packages: list[str] = field(default_factory=list)  #: top-level names imported
    opened: dict[str, Any] = field(default_factory=dict)  #: from `Watch.report`
    seeded: bool = False  #: on another stream, whether any seed was replaced
    notebook: bytes = b""  #: JSON of the cells' outputs, parsed only by a build
    seconds: float = 0.0
    findings: list[Finding] = field(default_factory=list)
