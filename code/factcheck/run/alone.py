"""Evaluate expressions of cited figures alone, which need no kernel."""

import json
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

from factcheck.run.environment import CHECKER
from factcheck.run.runs import Question

SECONDS = 5


def evaluate_alone(questions: Sequence[Question]) -> dict[Question, dict[str, Any]]:
    """In a process of their own, so that one that never ends can be stopped."""
    outcomes: list[dict[str, Any]] = []
    while len(outcomes) < len(questions):
        try:
            lines = subprocess.run(
                [sys.executable, "-m", "factcheck.run.values"],
                input=json.dumps(questions[len(outcomes) :]).encode(),
                cwd=CHECKER.parent,
                capture_output=True,
                timeout=SECONDS,
            ).stdout
            fault = "ended the process that evaluated it"
        except subprocess.TimeoutExpired as expired:
            lines, fault = expired.stdout or b"", f"did not finish within {SECONDS} s"
        outcomes += map(json.loads, lines.split(b"\n")[:-1])
        if len(outcomes) < len(questions):
            outcomes.append({"error": fault})
    return dict(zip(questions, outcomes, strict=True))
