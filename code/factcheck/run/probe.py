"""The checker's agent in a page's kernel."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from factcheck.run.survey import SURVEY, survey
from factcheck.run.values import Outcome, evaluate
from factcheck.run.watch import Watch


class Probe:
    """Watches an IPython shell between its cells, and answers questions there."""

    def __init__(self, shell: Any, scratch: str, stream: int | None) -> None:
        self._shell = shell
        self._trail = Path(scratch, "trail")
        self._before = dict(shell.user_ns)
        self._binders: dict[str, list[int]] = {}
        self._outcomes: list[Outcome] = []
        self._own_packages = _packages()
        self._folder = Path.cwd()
        self._stream = None
        if stream is not None:
            from factcheck.run.streams import Stream

            self._stream = Stream(stream)
        if stream:  # nobody sees these outputs, and drawing is slow
            shell.display_formatter.active_types = ["text/plain"]
            shell.display_formatter.mimebundle_formatter.enabled = False
        self._first_modules = set(sys.modules)
        self._watch = Watch(scratch)

    def restart(self, stream: int) -> None:
        """Forget the page and the book's own modules, which may hold results."""
        assert self._stream
        self._stream.number = stream
        self._shell.reset(new_session=False)
        os.chdir(self._folder)
        for name, module in list(sys.modules.items()):
            if name not in self._first_modules and self._watch.file_of(module):
                del sys.modules[name]
        self._trail.unlink(missing_ok=True)
        self._outcomes = []

    def after_cell(self, index: int) -> None:
        """Note the names that the cell bound, by whatever means."""
        now = dict(self._shell.user_ns)
        for name, value in now.items():
            if value is not self._before.get(name, now):
                self._binders.setdefault(name, []).append(index)
        self._before = now

    def ask(self, questions: list[tuple[str, str, str]]) -> None:
        """The trail grows by a byte before each, to show which one hangs or dies."""
        before = _packages()
        with self._trail.open("ab", buffering=0) as steps:
            for question in questions:
                steps.write(b".")
                self._outcomes.append(self._answer(*question))
        self._own_packages |= _packages() - before

    def _answer(self, code: str, cited: str, tex: str) -> Outcome:
        names = self._shell.user_ns
        if not code.startswith(SURVEY):
            return evaluate(code, cited, tex, names)
        wanted = code.split()[1:] or self._binders
        return survey(
            {name: names[name] for name in wanted if name in names and name[0] != "_"}
        )

    def report(self) -> None:
        """Publish the fields of the run."""
        report = {
            "outcomes": self._outcomes,
            "binders": self._binders,
            "packages": sorted(_packages() - self._own_packages),
            "opened": self._watch.report(),
            "seeded": self._stream is not None and self._stream.seeded,
        }
        self._shell.display_pub.publish({"text/x-factcheck": json.dumps(report)})


def _packages() -> set[str]:
    return {name.partition(".")[0] for name in list(sys.modules)}
