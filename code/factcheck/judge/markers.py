"""Judge one marker against the value that its expression gave."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from factcheck import maths
from factcheck.judge import claims, particles
from factcheck.judge.reprint import reprint
from factcheck.read.book import Rules
from factcheck.read.cited import Literature
from factcheck.read.markers import Marker, Statement
from factcheck.read.page import Page
from factcheck.results import Citation, Evidence, Fact, Finding, Number, Value
from factcheck.run.runs import Ask, Question, Run


@dataclass
class Verdict:
    """A marker's fact, what is wrong with it, and what `--fix` can do about that."""

    marker: Marker
    fact: Fact
    findings: list[Finding] = field(default_factory=list)
    literal: str | None = None  #: what it should print instead
    particle: tuple[str, str] | None = None  #: the one after it, and the right one


class _Unsupported(Exception):
    """The expression gives nothing that could support the printed text."""


@dataclass(frozen=True)
class Judge:
    """Holds all that a verdict can depend on."""

    rules: Rules
    literature: Literature
    pages: Mapping[str, Page]
    runs: Mapping[str, Run]  #: by page; cited figures alone are under ""
    exact: bool = False  #: whether to mend a literal that only its tolerance saves

    def verdict(self, marker: Marker, ask: Ask | None, after: str = "") -> Verdict:
        """`after` is what a reader sees next."""
        statement = marker.statement
        verdict = Verdict(marker, self._fact(marker, ask, {}))
        try:
            if ask and (outcome := self._outcome(ask)):
                verdict.fact = self._fact(marker, ask, outcome)
                self._compare(verdict, outcome)
                self._check_working(ask, outcome)
        except _Unsupported as problem:
            message = f"`{statement.printed}`: `{statement.typed}` {problem}"
            verdict.findings.append(_finding(marker, "expression", message))
        if "particles" in self.rules.require and statement.role in ("num", "plain"):
            _check_particle(verdict, after)
        return verdict

    def _outcome(self, ask: Ask) -> dict[str, Any] | None:
        """None where another finding already explains why there is none."""
        if ask.missing:
            if self.literature.findings:
                return None
            raise _Unsupported(f"cannot be looked up: {ask.missing}")
        expression, page = ask.expression, self.pages.get(ask.page)
        run = self.runs.get(ask.page)
        if not ask.question.tex and (
            expression.vacuous
            or (
                expression.only_builtins
                and not (run and expression.names & {*run.binders})
            )
        ):
            raise _Unsupported("is a constant, so it could never fail; compute it")
        if page and (page.refusals or (run and not run.notebook)):
            return None
        if run is None:
            raise _Unsupported("cannot be computed on a page without code cells")
        for name in sorted(expression.names):
            cells = run.binders.get(name, [])
            if page and len(cells) > 1 and not page.is_rebound(name):
                lines = ", ".join(str(page.cells[cell].line) for cell in cells)
                raise _Unsupported(
                    f"reads `{name}`, which several cells bind (lines {lines}), "
                    "not all by assignment; give each value its own name"
                )
        return _answer(run, ask.question)

    def _compare(self, verdict: Verdict, outcome: dict[str, Any]) -> None:
        marker, statement = verdict.marker, verdict.marker.statement
        printed, typed = statement.printed, statement.typed
        if statement.role == "formula":
            if fault := maths.disagreement(outcome["trial"], verdict.fact.tolerance):
                message = f"this formula disagrees with `{typed}`: {fault}"
                verdict.findings.append(_finding(marker, "formula", message))
        elif statement.is_claim:
            verdict.findings += self._claim(marker, outcome)
        else:
            values = _numbers(statement, outcome["value"])
            tolerance = statement.tolerance
            pairs = list(zip(statement.literals, values, strict=True))
            holds = all(literal.accepts(each, tolerance) for literal, each in pairs)
            if self.exact and not all(literal.accepts(v, None) for literal, v in pairs):
                verdict.literal = reprint(printed, values, None, marker.in_math)
            elif not holds:
                verdict.literal = reprint(printed, values, tolerance, marker.in_math)
            if not holds:
                right, value = verdict.literal, outcome["value"]
                message = f"`{printed}` should be `{right}`: `{typed}` is {value}"
                verdict.findings.append(_finding(marker, "number", message, right))

    def _claim(self, marker: Marker, outcome: dict[str, Any]) -> Iterator[Finding]:
        statement, value = marker.statement, outcome["value"]
        printed, typed = statement.printed, statement.typed
        if not isinstance(value, bool):
            raise _Unsupported(f"is {value}, but a claim must be True or False")
        if not value:
            yield _finding(
                marker, "claim", f"the claim `{printed}` is false: `{typed}`"
            )
        elif "words" in self.rules.require:
            for number in claims.unsupported(marker, outcome["parts"], self.rules):
                message = (
                    f"`{number}` in the claim `{printed}` is neither a constant of "
                    f"`{typed}` nor a value that it compares"
                )
                yield _finding(marker, "words", message)

    def _check_working(self, ask: Ask, outcome: dict[str, Any]) -> None:
        if ask.working is None or "value" not in outcome:
            return
        lead = f"has `equals: {ask.working.code}` in `quantities`, which"
        try:
            worked = _answer(self.runs[ask.page], ask.working)["value"]
        except _Unsupported as problem:
            raise _Unsupported(f"{lead} {problem}") from None
        value = outcome["value"]
        is_list = isinstance(value, list) or isinstance(worked, list)
        if not (value == worked or (not is_list and math.isclose(value, worked))):
            raise _Unsupported(f"is {value}, but {lead} is {worked}")

    def _fact(self, marker: Marker, ask: Ask | None, outcome: dict[str, Any]) -> Fact:
        statement = marker.statement
        kind = "claim" if statement.is_claim else statement.role
        citation, cell, evidence = None, None, Evidence()
        if ask:
            kind = kind.replace(
                "num", "computed" if ask.expression.needs_page else "cited"
            )
            if not (ask.expression.needs_page or ask.missing):
                key, name = ask.expression.cited[0]
                citation = Citation(key, self.literature.where(key, name))
            cell, evidence = self._evidence(ask, outcome)
        return Fact(
            file=marker.file,
            line=marker.line,
            kind=kind,
            printed=statement.printed,
            expression=statement.typed,
            value=outcome.get("value"),
            tolerance=float(statement.tolerance) if statement.tolerance else None,
            in_math=marker.in_math,
            citation=citation,
            cell=cell,
            observed=statement.role == "observed",
            display=marker.setting == "display",
            literals=statement.literals,
            evidence=evidence,
        )

    def _evidence(
        self, ask: Ask, outcome: dict[str, Any]
    ) -> tuple[int | None, Evidence]:
        page, run = self.pages.get(ask.page), self.runs.get(ask.page)
        parts: dict[str, list[Value]] = outcome.get("parts", {})
        if ask.working and run:
            parts = run.outcomes.get(ask.working, {}).get("parts", {}) | parts
        cell, row = _binder(ask, page, run) if page and run else (None, None)
        return cell, Evidence(
            code=ask.expression.code,
            working=ask.working.code if ask.working else "",
            parts=dict(_one_value_each(parts)),
            names=page.names if page else {},
            page=ask.page,
            row=row,
            trial=outcome.get("trial"),
        )


def _answer(run: Run, question: Question) -> dict[str, Any]:
    outcome = run.outcomes[question]
    if "error" not in outcome:
        return outcome
    place = " at this place, where a name that several cells bind is read"
    raise _Unsupported(
        " ".join(outcome["error"].split()) + place * (question.after >= 0)
    )


def _one_value_each(parts: Mapping[str, list[Any]]) -> Iterator[tuple[str, Value]]:
    """A piece that a loop evaluated gives the list of its numbers, if they differ."""
    for code, values in parts.items():
        if all(each == values[0] for each in values):
            yield code, values[0]
        elif not any(isinstance(each, list) for each in values):
            yield code, values


def _binder(ask: Ask, page: Page, run: Run) -> tuple[int | None, int | None]:
    """The last cell and row that compute one of the names; else the last import."""
    cells = page.cells[: ask.question.after] if ask.question.after >= 0 else page.cells
    places: list[tuple[bool, int, int]] = [
        (not binding.imported, index, binding.row)
        for index, cell in enumerate(cells)
        for name in ask.expression.names
        if (binding := cell.bindings.get(name))
    ]
    if places:
        return max(places)[1:]
    bound = (
        cell for name in ask.expression.names for cell in run.binders.get(name, ())
    )
    return max(bound, default=None), None


def _numbers(statement: Statement, value: Number | list[Number]) -> list[Number]:
    values = value if isinstance(value, list) else [value]
    count = len(statement.literals)
    if any(isinstance(each, bool) for each in values):
        raise _Unsupported(f"is {value}, not a number; use {{claim}}")
    if len(values) != count or isinstance(value, list) != (count > 1):
        wanted = "one number" if count == 1 else f"a sequence of {count} numbers"
        raise _Unsupported(f"is {value}, not {wanted}")
    return values


def _check_particle(verdict: Verdict, after: str) -> None:
    """Against the literal as it will be, so that one `--fix` mends both."""
    marker = verdict.marker
    printed = verdict.literal or marker.statement.printed
    verdict.particle = particles.misfit(printed, after)
    if verdict.particle and not verdict.literal:
        wrong, right = verdict.particle
        message = f"`{printed}{wrong}` should be `{printed}{right}`"
        verdict.findings.append(_finding(marker, "particle", message))


def _finding(
    marker: Marker, rule: str, message: str, expected: str | None = None
) -> Finding:
    printed = marker.statement.printed
    return Finding(marker.file, marker.line, rule, message, printed, expected)
