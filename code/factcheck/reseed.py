"""Run the pages again on other random streams, and see which claims survive."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from factcheck.check import Check
from factcheck.read.markers import Marker
from factcheck.report.outcome import Report, in_order
from factcheck.results import Finding, counted
from factcheck.run.runs import Job, Question, Run

_STREAMS_PER_KERNEL = 10
_STEADY = ("text/plain", "image/png")
_INCIDENTAL = re.compile(r"0x[0-9a-fA-F]+|(?:CPU times|Wall time):.*|.* per loop .*")


def reseed(check: Check, report: Report, streams: int) -> None:
    """Add to `report` each claim that turns false, and each page that lacks a seed."""
    claims: dict[str, dict[Question, list[Marker]]] = defaultdict(dict)
    for file in check.chosen:
        for marker, ask in zip(
            check.pages[file].markers, check.plan[file], strict=True
        ):
            if (
                ask
                and ask.page
                and not ask.missing
                and marker.statement.role == "claim"
            ):
                claims[ask.page].setdefault(ask.question, []).append(marker)
    jobs = [
        job._replace(questions={q: at for q, at in job.questions.items() if not q.tex})
        for file, job in check.jobs.items()
        if file and report.runs[file].notebook
    ]
    findings: list[Finding] = []
    drawing: list[Job] = []

    def compare(job: Job, again: Run) -> None:
        unsteady = list(_differences(job, report.runs[job.page.file], again))[:1]
        findings.extend(unsteady + again.findings)
        if (again.seeded or unsteady) and (asked := claims.get(job.page.file)):
            drawing.append(job._replace(questions={q: job.questions[q] for q in asked}))

    failures: dict[Marker, list[int]] = defaultdict(list)
    faults: dict[Finding, list[int]] = defaultdict(list)

    def count(job: Job, run: Run) -> None:
        assert job.stream
        for fault in run.findings:
            faults[fault].append(job.stream)
        for question, outcome in run.outcomes.items():
            for marker in claims[job.page.file][question]:
                if outcome.get("value") is not True:
                    failures[marker].append(job.stream)

    # Stream 0 is the page's own: it shows which pages draw, and which have no seed.
    check.runner.run([[job._replace(stream=0)] for job in jobs], compare)
    drawing.sort(key=lambda job: -report.runs[job.page.file].seconds)
    firsts = range(1, streams + 1, _STREAMS_PER_KERNEL)
    shares = [range(n, min(n + _STREAMS_PER_KERNEL, streams + 1)) for n in firsts]
    batches = [[j._replace(stream=n) for n in each] for j in drawing for each in shares]
    check.runner.run(batches, count)
    for marker, failed in failures.items():
        printed, typed = marker.statement.printed, marker.statement.typed
        message = (
            f"the claim `{printed}` is false {_how_often(failed, streams)}: `{typed}`"
        )
        findings.append(Finding(marker.file, marker.line, "reseed", message, printed))
    for fault, failed in faults.items():
        message = f"{_how_often(failed, streams)}, {fault.message}"
        findings.append(Finding(fault.file, fault.line, "reseed", message))
    tried = sum(len(each) for job in drawing for each in claims[job.page.file].values())
    report.notes.append(
        f"{counted(tried, 'claim')} on {counted(len(drawing), 'page')} "
        f"tried on {counted(streams, 'other stream')}"
    )
    report.findings = in_order(report.findings + findings)


def _how_often(failed: list[int], streams: int) -> str:
    return f"on {len(failed)} of {counted(streams, 'other stream')}"


def _differences(job: Job, first: Run, again: Run) -> Iterator[Finding]:
    """Where two runs of the same code part ways."""
    if not again.notebook:
        return
    advice = "from run to run; is a seed missing?"
    outputs = (json.loads(run.notebook)["outputs"] for run in (first, again))
    for cell, *pair in zip(job.page.cells, *outputs, strict=True):
        if _gist(pair[0]) != _gist(pair[1]):
            message = f"this cell's output changes {advice}"
            yield Finding(job.page.file, cell.line, "reseed", message)
    for question, (file, line) in job.questions.items():
        if (
            len({repr(run.outcomes[question].get("value")) for run in (first, again)})
            > 1
        ):
            yield Finding(file, line, "reseed", f"`{question.code}` changes {advice}")


def _gist(outputs: list[dict[str, Any]]) -> list[str]:
    """Text and bitmaps. Addresses, timings, SVG and PDF differ whatever the seed."""
    shown = (
        each.get("text")
        or "".join(str(each.get("data", {}).get(k, "")) for k in _STEADY)
        for each in outputs
    )
    return [_INCIDENTAL.sub("", text) for text in shown]
