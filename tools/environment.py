"""The one pinned environment that all nox sessions share. Standard library only."""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

from tools import system

ROOT = Path(__file__).resolve().parents[1]
_VENV = ROOT / ".venv"
BIN = _VENV / ("Scripts" if os.name == "nt" else "bin")


def program(name: str) -> str:
    """The path of one of the environment's programs."""
    return str(BIN / (f"{name}.exe" if sys.platform == "win32" else name))


def npm() -> str:
    """On Windows it is `npm.cmd`, which a bare name does not start."""
    return shutil.which("npm") or "npm"


def _fingerprint(*names: str) -> bytes:
    # An environment holds absolute paths, so a moved checkout needs a new one.
    contents = [os.fsencode(ROOT), *((ROOT / name).read_bytes() for name in names)]
    return hashlib.sha256(b"\0".join(contents)).hexdigest().encode()


def _is_current(stamp: Path, fingerprint: bytes) -> bool:
    return stamp.exists() and stamp.read_bytes() == fingerprint


def _run(*command: str) -> None:
    if subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(f"Failed: {' '.join(command)}")


def _install(*what: str) -> None:
    pip = program("python"), "-X", "utf8", "-m", "pip", "install", "--quiet"
    _run(*pip, "--constraint", "requirements.txt", *what)


def relativise_path_files(environment: Path, root: Path) -> None:
    """Python reads a `.pth` file in the locale's encoding, and pip writes it in UTF-8.

    So Hangul in the checkout's path would keep Python from starting on Korean Windows.
    """
    patterns = "Lib/site-packages/*netcount.pth", "lib/*/site-packages/*netcount.pth"
    for file in (file for pattern in patterns for file in environment.glob(pattern)):
        relative = os.path.relpath(root / "code", file.parent)
        file.write_text(relative + "\n", "utf-8")


def prepare_python(group: str = "author") -> None:
    """Make `.venv` hold this checkout, editable, and a group of `pyproject.toml`."""
    stamp = _VENV / f"installed-{group}"
    fingerprint = _fingerprint("requirements.txt", "pyproject.toml")
    if _is_current(stamp, fingerprint):
        return
    if group == "author":
        system.require(system.VENV)
        relativise_path_files(_VENV, ROOT)  # an install may have been interrupted
        venv.create(_VENV, with_pip=True, symlinks=os.name != "nt")
    else:
        prepare_python()
    print(f"Installing the pinned {group} packages into .venv, once.", flush=True)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    _install(*project["dependency-groups"][group])
    if group == "author":
        _install("--no-build-isolation", "--editable", ".[book]")
        relativise_path_files(_VENV, ROOT)
    stamp.write_bytes(fingerprint)


def prepare_javascript() -> None:
    """Install the pinned JavaScript checkers. Building the book needs none."""
    system.require(system.NPM)
    stamp = ROOT / "node_modules" / ".installed"
    fingerprint = _fingerprint("package-lock.json")
    if not _is_current(stamp, fingerprint):
        _run(npm(), "ci", "--no-audit", "--no-fund")
        stamp.write_bytes(fingerprint)
