"""Plant a silent fault in each computing module, in a copy, and see it noticed."""

import ast
import os
import re
import shutil
import tomllib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from factcheck.report.outcome import Report
from tools.scratch import copy_of, factcheck


@dataclass(frozen=True)
class Fault:
    """`right` stands once in `module`, and `wrong` takes its place."""

    module: str
    slip: str
    right: str
    wrong: str


@dataclass(frozen=True)
class Plan:
    """The faults for one package, and the modules that compute nothing printed."""

    package: str
    faults: list[Fault]
    exempt: dict[str, str]

    def modules(self, book: Path) -> dict[str, str]:
        """The source of each of the package's top-level modules."""
        paths = sorted((book / self.package).glob("*.py"))
        return {path.stem: path.read_text("utf-8") for path in paths}

    def gaps(self, book: Path) -> list[str]:
        """Where the plan and the package have drifted apart."""
        modules = self.modules(book)
        covered = {fault.module for fault in self.faults} | self.exempt.keys()
        return [
            *(f"{name}: has no fault" for name in modules if name not in covered),
            *(
                f"{fault.module}: `{fault.right}` must stand there exactly once"
                for fault in self.faults
                if modules.get(fault.module, "").count(fault.right) != 1
            ),
        ]


def load_plan(path: Path) -> Plan:
    """Read a file like `faults.toml`."""
    plan = tomllib.loads(path.read_text("utf-8"))
    faults = [Fault(**fault) for fault in plan["faults"]]
    return Plan(plan["package"], faults, plan.get("exempt", {}))


def audit(book: Path, plan: Plan, report: Report) -> Iterator[tuple[bool, str]]:
    """For each fault, whether a marker noticed it, and which."""
    modules = plan.modules(book)

    def trial(fault: Fault) -> tuple[bool, str]:
        source = modules[fault.module].replace(fault.right, fault.wrong)
        with copy_of(book) as copy:
            (copy / plan.package / f"{fault.module}.py").write_text(source, "utf-8")
            cache = Path("_build/factcheck")  # so that the pages are not read again
            shutil.copytree(book / cache, copy / cache)
            noticed, how = _noticed(copy, _users(fault.module, modules, report))
        return noticed, f"{fault.module} ({fault.slip}): {how}"

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield from pool.map(trial, plan.faults)


def _noticed(copy: Path, pages: list[str]) -> tuple[bool, str]:
    """A crash does not count: the book must notice a wrong result."""
    how = f"every marker holds on {', '.join(pages) or 'no page, as none uses it'}"
    for page in pages:
        for finding in factcheck(copy, "--only", page)["findings"]:
            how = "{file}:{line}: {message}".format(**finding)
            if finding["rule"] in ("number", "claim", "formula"):
                return True, how
            how = f"only an error, at {how}"
    return False, how


def _users(module: str, modules: dict[str, str], report: Report) -> list[str]:
    """Pages that name the module, then those that name its importers; quick first."""
    by_speed = sorted(filter(None, report.runs), key=lambda f: report.runs[f].seconds)
    pages: list[str] = []
    reached = [module]
    for name in reached:
        body = ast.parse(modules[name]).body
        defined = [
            n.name for n in body if isinstance(n, ast.FunctionDef | ast.ClassDef)
        ]
        mention = re.compile(rf"import.*\b({'|'.join([name, *defined])})\b|\.{name}\b")
        pages += (
            file
            for file in by_speed
            if any(mention.search(cell.source) for cell in report.pages[file].cells)
        )
        reached += [
            other
            for other, source in modules.items()
            if other not in reached
            and re.search(rf"import.*\b{name}\b|\.{name} ", source)
        ]
    return list(dict.fromkeys(pages))
