"""Check a whole book: read, run, judge. The command and the extension start here."""

import time
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace

from factcheck.judge.markers import Judge
from factcheck.judge.texts import excess_plain, judge_texts
from factcheck.read.book import Book
from factcheck.read.cited import Literature
from factcheck.read.files import checksum
from factcheck.read.page import Page
from factcheck.report.outcome import Report, in_order
from factcheck.results import Finding, counted
from factcheck.run import environment
from factcheck.run.cache import Cache
from factcheck.run.plan import Plan, plan, questions
from factcheck.run.runs import Job, Run
from factcheck.run.shelf import Shelf, code_of, digest


@dataclass(frozen=True)
class Options:
    """How to check; none of these changes what is right."""

    only: Collection[str] = ()  #: the pages to judge, if not all
    fresh: bool = False
    exact: bool = False  #: see `Judge`
    read_only: bool = False  #: leave the cache as it is
    workers: int = field(default_factory=environment.default_workers)
    progress: Callable[[str], None] = lambda _: None


def check(book: Book, options: Options | None = None) -> Report:
    """Judge the pages, running those that the cache cannot answer for."""
    return Check(book, options or Options()).report()


class Check:
    """One reading of a book. All pages are read, since one may ask another."""

    def __init__(self, book: Book, options: Options) -> None:
        self.book, self.options = book, options
        self._started_ns = time.time_ns()
        self._shelf = Shelf(book.root, options.read_only)
        self._reading = digest(code_of("read", "judge", "maths"), book.rules, book.myst)
        self.literature = self._literature()
        readings = {file: self._read(file) for file in book.pages}
        self.pages = {file: page for file, (page, _) in readings.items()}
        self._unmarked = {file: found for file, (_, found) in readings.items()}
        self.plan: Plan = plan(self.pages, self.literature)
        self.chosen = sorted(options.only) or list(book.pages)

    def _literature(self) -> Literature:
        files = [*self.book.bibliographies, *filter(None, [self.book.cited])]
        key = digest(self._reading, [(f, checksum(self.book.root / f)) for f in files])
        literature = self._shelf.get("cited", key)
        if literature is None:
            self._shelf.put("cited", key, literature := Literature(self.book))
        assert isinstance(literature, Literature)
        return literature

    def _read(self, file: str) -> tuple[Page, list[Finding]]:
        """A page, and what is wrong with its text."""
        kept = (
            None
            if self.options.fresh
            else self._shelf.get(f"page {file}", self._reading)
        )
        root = self.book.root
        if kept and all(checksum(root / f) == c for f, c in kept[0].checksums.items()):
            return kept[0], kept[1]
        from factcheck.read.pages import (
            read_page,  # slow to import, and often not needed
        )

        page = read_page(self.book, file)
        reading = page, list(judge_texts(page.texts, self.book.rules))
        if not page.refusals:
            self._shelf.put(f"page {file}", self._reading, reading)
        return reading

    def jobs(self) -> dict[str, Job]:
        """The pages to run for those chosen, each with all that any page asks it."""
        jobs = {"": Job(Page(""), {})} | {f: Job(p, {}) for f, p in self.pages.items()}
        needed = {f for f in self.chosen if self.book.executes(self.pages[f])}
        for file, page in self.pages.items():
            for marker, ask in zip(page.markers, self.plan[file], strict=True):
                for question in questions(ask) if ask else ():
                    assert ask
                    jobs[ask.page].questions.setdefault(
                        question, (marker.file, marker.line)
                    )
                    needed |= {ask.page} if file in self.chosen else set()
        return {
            file: job
            for file, job in jobs.items()
            if file in needed
            and (not file or (job.page.cells and not job.page.refusals))
        }

    def run(self, jobs: Iterable[Job], done: Callable[[Job, Run], None]) -> None:
        """Run each job in a kernel, whatever is cached."""
        from factcheck.run.kernels import (
            run_pages,  # slow to import, and often not needed
        )

        jobs = list(jobs)
        progress, finished = self.options.progress, []

        def note(job: Job, run: Run) -> None:
            done(job, run)
            finished.append(job)
            count = f"[{len(finished)}/{len(jobs)}]"
            stream = f" on stream {job.stream}" if job.stream else ""
            progress(f"{count} {job.page.file}{stream} ({run.seconds:.1f} s)")

        progress(f"running {counted(len(jobs), 'page')}")
        run_pages(self.book, jobs, self.options.workers, note)

    def _runs(self, report: Report) -> None:
        cache = Cache(self.book, self._shelf)
        waiting = []
        for file, job in self.jobs().items():
            if not file:
                report.runs[file] = self._cited_alone(job)
            elif (
                run := cache.load(job.page, job.questions)
            ) and not self.options.fresh:
                report.runs[file] = run
            else:
                waiting.append(job)

        def keep(job: Job, run: Run) -> None:
            cache.store(job.page, run, self._started_ns)
            report.runs[job.page.file] = run
            report.executed.append(job.page.file)

        if waiting:
            # Longest first, so that no worker is left with a long page at the end.
            waiting.sort(
                key=lambda j: -(cache.last_duration(j.page) or len(j.page.cells))
            )
            cache.drop_stale_bytecode()
            self.run(waiting, keep)

    def _cited_alone(self, job: Job) -> Run:
        key = code_of("run", "maths")
        known = {} if self.options.fresh else self._shelf.get("alone", key) or {}
        outcomes = {each: known[each] for each in job.questions if each in known}
        if new := [each for each in job.questions if each not in known]:
            from factcheck.run.alone import evaluate_alone

            outcomes |= evaluate_alone(new)
            sound = {q: each for q, each in outcomes.items() if "error" not in each}
            self._shelf.put("alone", key, sound)
        return Run(outcomes)

    def report(self) -> Report:
        """Run what must be run, and judge the chosen pages."""
        report = Report({file: self.pages[file] for file in self.chosen})
        self._runs(report)
        rules = self.book.rules
        judge = Judge(
            rules, self.literature, self.pages, report.runs, self.options.exact
        )
        included = {
            m.place for f, p in self.pages.items() for m in p.markers if m.file != f
        }
        findings = list(self.literature.findings)
        findings += (each for run in report.runs.values() for each in run.findings)
        for file, page in report.pages.items():
            after = {m.place: a for t in page.texts for _, m, a in t.neighbours() if a}
            report.verdicts[file] = [
                judge.verdict(marker, ask, after.get(marker.place, ""))
                for marker, ask in zip(page.markers, self.plan[file], strict=True)
            ]
            findings += page.refusals + page.malformed + self._unmarked[file]
            findings += (
                f for verdict in report.verdicts[file] for f in verdict.findings
            )
            if not page.cells:
                report.parts |= {
                    (file, m.place) for m in page.markers if m.place in included
                }
        if not self.options.only:
            findings += judge_texts(self.book.texts(), replace(rules, require=()))
            findings += excess_plain([each.marker for each in report.shown()], rules)
        report.findings = in_order(findings)
        return report
