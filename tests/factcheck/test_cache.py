"""The cache saves runs, and never saves a wrong number."""

import os
import subprocess
import sys
import time

import psutil
import pytest


@pytest.fixture
def orchard(book):
    book.write("harvest.py", "APPLES = 12\n")
    book.page("{num}`12 <APPLES>` and {num}`24 <2 * APPLES>`", "from harvest import *")
    return book


def test_prose_literals_and_cell_options_run_nothing(orchard):
    assert orchard.check().executed == ["index.md"]
    orchard.edit("index.md", " and {num}`24 <2 * APPLES>`", " apples")
    orchard.edit("index.md", "`12 <", "`13 <")
    orchard.edit("index.md", "python\n", "python\n:tags: [hide-input]\n")
    report = orchard.check()
    assert report.executed == []
    assert report.lines == ["index.md:7: `13` should be `12`: `APPLES` is 12"]
    assert orchard.check("--fresh").executed == ["index.md"]


def test_an_edit_that_keeps_size_and_time_is_seen(orchard, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    assert orchard.check().lines == []
    module = orchard.root / "harvest.py"
    before = module.stat()
    orchard.edit("harvest.py", "12", "13")
    os.utime(module, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert len(orchard.check().lines) == 2


def test_code_outside_the_book_and_installed_versions(orchard, tmp_path, monkeypatch):
    library = tmp_path / "library"
    (library / "pruning-1.0.dist-info").mkdir(parents=True)
    (orchard.root / "harvest.py").rename(library / "harvest.py")
    monkeypatch.setenv("PYTHONPATH", str(library))
    assert orchard.check().lines == []
    (library / "pruning-1.0.dist-info").rename(library / "pruning-1.1.dist-info")
    assert orchard.check().executed == ["index.md"]
    (library / "harvest.py").write_text("APPLES = 130\n")
    assert len(orchard.check().lines) == 2


def test_declared_data_and_unwatched_paths(book):
    settings = "{factcheck_data: ['data/*.txt'], factcheck_unwatched: [tools]}"
    book.write("_config.yml", f"sphinx: {{config: {settings}}}")
    book.page("{num}`12 <apples>`", "apples = int(open('data/apples.txt').read())")
    assert "no file matches `data/*.txt`" in book.check().lines[0]
    book.write("data/apples.txt", "12")
    assert book.check().lines == []
    book.write("tools/ladder.py", "")
    assert book.check().executed == []
    book.write("data/apples.txt", "13")
    assert "should be `13`" in book.check().lines[0]


def test_a_module_edited_during_the_run_is_not_trusted(orchard):
    edit = (
        "import harvest, pathlib; pathlib.Path(harvest.__file__).write_text('APPLES=9')"
    )
    orchard.edit("index.md", "import *", f"import *\n{edit}")
    orchard.write(
        "_config.yml", "sphinx: {config: {factcheck_unwatched: [harvest.py]}}"
    )
    assert orchard.check().lines == []
    assert len(orchard.check().lines) == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda kept: kept.replace(b"K\x0c", b"K\x0d"),
        lambda kept: kept[: len(kept) // 2],
    ],
    ids=["altered", "truncated"],
)
def test_a_damaged_cache_is_run_again(orchard, damage):
    orchard.edit("index.md", "`12 <", "`13 <")
    expected = orchard.check().lines
    (entry,) = orchard.root.glob("_build/factcheck/*.run")
    entry.write_bytes(damage(entry.read_bytes()))
    report = orchard.check()
    assert (report.executed, report.lines) == (["index.md"], expected)


def test_a_killed_check_leaves_no_pass_and_no_kernel(book):
    book.page(
        "{num}`12 <apples>`",
        "import os, pathlib, time\napples = 12\nnote = pathlib.Path('kernel')",
        "if not note.exists():\n  note.write_text(str(os.getpid()))\n  time.sleep(60)",
        "raise ValueError('late')",
    )
    command = subprocess.Popen([sys.executable, "-m", "factcheck", book.root])
    note = book.root / "kernel"
    while command.poll() is None and not (note.exists() and note.read_text()):
        time.sleep(0.05)
    kernel = psutil.Process(int(note.read_text()))
    command.kill()
    command.wait()
    assert "raises ValueError: late" in book.check().lines[0]
    _, alive = psutil.wait_procs([kernel], timeout=3)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in alive)


def test_a_cached_check_imports_nothing_heavy(orchard):
    orchard.check()
    result = orchard.process("-X", "importtime", "-m", "factcheck")
    imported = {line.rpartition(b"|")[2].strip() for line in result.stderr.splitlines()}
    assert b"factcheck.cli" in imported
    assert not imported & {b"sphinx", b"docutils", b"nbclient", b"nbformat", b"numpy"}
