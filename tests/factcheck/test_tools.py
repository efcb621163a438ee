"""The audit and the draft server, on the small book."""

import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from websockets.sync.client import connect

from factcheck.read.literals import Literal
from tools.audit.__main__ import main as audit
from tools.audit.faults import load_plan

ROOT = Path(__file__).parents[2]


@pytest.fixture
def audited(book):
    book.write("code/farm/harvest.py", "def apples(trees):\n    return trees * 4\n")
    book.page(
        "{num}`12, 0.3 <(crop, crop / 40)>` {num}`12.5% <crop / 100 ± 0.01>`",
        "import sys\nsys.path.insert(0, 'code')\n"
        "from farm.harvest import apples\ncrop = apples(3)",
    )

    def run(*wrongs):
        faults = (
            f"[[faults]]\nmodule='harvest'\nslip='slip'\nright='* 4'\nwrong='{wrong}'\n"
            for wrong in wrongs
        )
        plan = book.write("plan.toml", "package = 'code/farm'\n" + "".join(faults))
        return audit([str(book.root), "--plan", str(plan)])

    return run


def test_the_audit_passes_when_all_is_noticed(audited, capsys):
    assert audited("+ 4") == 0
    out = capsys.readouterr().out
    assert "Changed literals: 6 of 6 noticed" in out
    assert "noticed  harvest (slip): index.md:7: `12, 0.3` should be `7, 0.2`" in out


def test_a_harmless_fault_and_a_crash_survive(audited, capsys):
    assert audited("+ 9", "/ 0") == 1
    out = capsys.readouterr().out
    assert "SURVIVED harvest (slip): every marker holds on index.md" in out
    assert "SURVIVED harvest (slip): only an error" in out


def test_the_audit_exposes_a_lax_checker(audited, capsys, monkeypatch):
    strict = Literal.accepts

    def lax(self, value, tolerance):
        return strict(self, value, tolerance and tolerance * Fraction(2))

    monkeypatch.setattr(Literal, "accepts", lax)
    assert audited("+ 4") == 1
    assert "SURVIVED index.md:7: `12.5%` changed to `10.9%`" in capsys.readouterr().out


def test_a_module_without_a_fault_fails_the_audit(audited, book, capsys):
    book.write("code/farm/pruning.py", "")
    assert audited("+ 4") == 1
    assert "pruning: has no fault" in capsys.readouterr().out


def test_every_module_of_the_real_book_has_a_fault_that_applies():
    assert load_plan(ROOT / "tools/audit/faults.toml").gaps(ROOT) == []


def test_the_server_shows_a_finding_and_reloads_when_it_is_mended(book):
    book.write("index.md", "# Orchard\n\n3 trees")
    command = [sys.executable, "-m", "tools.serve", book.root, "--port", "0"]
    fetch = build_opener(ProxyHandler({})).open
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as server:
        try:
            lines = (re.match(rb"Serving http://(.*)/", line) for line in server.stdout)
            address = next(filter(None, lines))[1].decode()
            assert address.startswith("127.0.0.1:")
            assert b"index.md:3: `3` is unmarked" in fetch(f"http://{address}/").read()
            with connect(f"ws://{address}/websocket-reload", proxy=None) as browser:
                book.edit("index.md", "3 trees", "Many trees")
                assert browser.recv(timeout=120) == "refresh"
            page = fetch(f"http://{address}/").read()
        finally:
            server.terminate()
    assert b"Many trees" in page
    assert b"unmarked" not in page
    assert not (book.root / "_build/html").exists()
