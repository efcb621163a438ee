import os
import subprocess
import sys
import venv

import pytest

from tools import environment, system

PRESENT = system.Need("here", (sys.executable, "--version"))
FAILING = system.Need("broken other", (sys.executable, "-c", "raise SystemExit(1)"))
ABSENT = system.Need("absent", ("no-such-program",))


@pytest.fixture
def apt_calls(tmp_path, monkeypatch):
    """Put a recording stand-in for apt-get on the path."""
    calls, apt = tmp_path / "calls", tmp_path / "apt-get"
    calls.touch()
    apt.write_text(f'#!/bin/sh\necho "$@" >> "{calls}"\n')
    apt.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    return lambda: calls.read_text().splitlines()


def test_root_installs_only_what_is_missing(apt_calls, monkeypatch):
    monkeypatch.setattr("os.geteuid", lambda: 0)
    system.require([PRESENT])
    assert apt_calls() == []
    system.require([PRESENT, FAILING, ABSENT])
    assert apt_calls() == [
        "update",
        "install -y --no-install-recommends broken other absent",
    ]


def test_another_user_is_given_the_command(apt_calls, monkeypatch):
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    command = "sudo apt-get install -y --no-install-recommends absent\n"
    with pytest.raises(SystemExit, match=command):
        system.require([PRESENT, ABSENT])
    assert apt_calls() == []


def test_set_up_needs_only_the_standard_library(pytestconfig):
    bare = [sys.executable, "-S", "-E", "-c", "import tools.environment"]
    assert subprocess.run(bare, cwd=pytestconfig.rootpath).returncode == 0


@pytest.mark.parametrize(
    ("platform", "advice"),
    [
        ("darwin", "\n\n    brew install node\n\n"),
        ("win32", "\n\n    winget install OpenJS.NodeJS.LTS\n\n"),
        ("linux", "what Debian calls npm"),
    ],
)
def test_advice_fits_the_platform(monkeypatch, platform, advice):
    monkeypatch.setattr(system, "find", lambda _: None)
    monkeypatch.setattr("shutil.which", lambda _: None)
    monkeypatch.setattr("sys.platform", platform)
    with pytest.raises(SystemExit, match=advice):
        system.require(system.NPM)


@pytest.mark.parametrize(
    "place",
    [
        "google-chrome",
        "Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "Microsoft/Edge/Application/msedge.exe",
    ],
)
def test_a_browser_is_found_where_its_installer_puts_it(tmp_path, monkeypatch, place):
    for variable in ("PATH", "HOME", "PROGRAMFILES(X86)"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / place).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / place).touch(0o755)
    assert system.find("chromium") == str(tmp_path / place)


def test_windows_names_its_programs_with_exe(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    assert environment.program("jupyter-book").endswith("jupyter-book.exe")


def test_python_starts_in_a_hangul_folder_under_another_locale(tmp_path):
    root = tmp_path / "내 책"
    venv.create(root / ".venv", symlinks=True)
    (root / "code").mkdir()
    (root / "code/found.py").touch()
    (packages,) = root.glob(".venv/lib/*/site-packages")
    (packages / "_editable_impl_netcount.pth").write_text(str(root / "code"), "utf-8")
    command = [root / ".venv/bin/python", "-c", "import found"]
    not_utf8 = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"}
    assert subprocess.run(command, env=not_utf8, capture_output=True).returncode != 0
    environment.relativise_path_files(root / ".venv", root)
    assert subprocess.run(command, env=not_utf8).returncode == 0
