"""Every program that the project needs besides Python's packages, in one list."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple


class Need(NamedTuple):
    packages: str  # Debian's names
    probe: tuple[str, ...]  # a command that succeeds when they are installed
    macos: str = ""  # what to run or fetch there
    windows: str = ""


#: A browser's names on the path, then its places under the folders of programs.
_BROWSERS = {
    "chromium": (
        ("chromium", "chromium-browser", "google-chrome"),
        (
            "Chromium.app/Contents/MacOS/Chromium",
            "Google Chrome.app/Contents/MacOS/Google Chrome",
            "Google/Chrome/Application/chrome.exe",
            "Microsoft/Edge/Application/msedge.exe",
        ),
    ),
    "firefox": (
        ("firefox-esr", "firefox"),
        ("Firefox.app/Contents/MacOS/firefox", "Mozilla Firefox/firefox.exe"),
    ),
}
_PROGRAM_FOLDERS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")


def find(name: str) -> str | None:
    """A program's path. `chromium` and `firefox` stand for any of their kind."""
    names, places = _BROWSERS.get(name, ((name,), ()))
    folders = [Path("/Applications"), Path.home() / "Applications"]
    folders += [
        Path(os.environ[each]) for each in _PROGRAM_FOLDERS if each in os.environ
    ]
    installed = (str(folder / place) for place in places for folder in folders)
    return next(filter(None, map(shutil.which, [*names, *installed])), None)


def _tex(packages: str, *probe: str) -> Need:
    return Need(
        packages, probe, "brew install --cask mactex-no-gui", "TeX Live, in full"
    )


def _font(packages: str, family: str, casks: str) -> Need:
    probe = "fc-list", "--quiet", family
    macos = f"brew install fontconfig && brew install --cask {casks}"
    return Need(packages, probe, macos, f"the font {family}, for all users")


_NODE = "brew install node", "winget install OpenJS.NodeJS.LTS"
_NOTO = "font-noto-serif-cjk-kr font-noto-sans-cjk-kr"

VENV = [Need("python3-venv", (sys.executable, "-m", "ensurepip", "--version"))]
NODE = [Need("nodejs", ("node", "--version"), *_NODE)]
NPM = [*NODE, Need("npm", ("npm", "--version"), *_NODE)]
BROWSER = [
    Need(
        *("chromium", ("chromium",)),
        *("brew install --cask google-chrome", "winget install Google.Chrome"),
    ),
    Need(
        *("firefox-esr", ("firefox",)),
        *("brew install --cask firefox", "winget install Mozilla.Firefox"),
    ),
]
PDF_READER = [
    Need(
        *("poppler-utils", ("pdftotext", "-v")),
        *("brew install poppler", "winget install oschwartz10612.Poppler"),
    )
]
TEX = [
    _tex("texlive-xetex", "xelatex", "--version"),
    _tex("texlive-lang-korean", "kpsewhich", "kotex.sty"),
    _tex("texlive-fonts-recommended", "kpsewhich", "pzdr.tfm"),
    _tex("latexmk", "latexmk", "--version"),
    _font("fontconfig fonts-noto-cjk", "Noto Serif CJK KR", _NOTO),
    _font("fontconfig fonts-noto-cjk", "Noto Sans CJK KR", _NOTO),
    _font("fonts-nanum", "NanumGothicCoding", "font-nanum-gothic-coding"),
    _font("fonts-dejavu-core", "DejaVu Sans Mono", "font-dejavu"),
    _font("fonts-dejavu-extra", "DejaVu Sans Condensed", "font-dejavu"),
]
TESTS = NPM + TEX + BROWSER + PDF_READER


def _is_met(need: Need) -> bool:
    name, *arguments = need.probe
    if (path := find(name)) is None:
        return False
    if not arguments:  # on Windows, a browser answers `--version` with a window
        return True
    return subprocess.run([path, *arguments], capture_output=True).returncode == 0


def require(needs: list[Need]) -> None:
    """Install what is missing when root on Debian; otherwise stop, and say how."""
    missing = [need for need in needs if not _is_met(need)]
    if not missing:
        return
    packages = dict.fromkeys(p for need in missing for p in need.packages.split())
    install = ["apt-get", "install", "-y", "--no-install-recommends", *packages]
    if steps := _advice(missing, install):
        listed = "".join(f"    {step}\n" for step in dict.fromkeys(steps))
        sys.exit(
            f"Some programs are missing. Install\n\n{listed}\n"
            "and run this again in a new terminal."
        )
    unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    for command in (["apt-get", "update"], install):
        if subprocess.run(command, env=unattended).returncode:
            sys.exit(f"Failed: {' '.join(command)}")


def _advice(missing: list[Need], install: list[str]) -> list[str]:
    """Nothing, where this process can install them by itself."""
    platform: str = sys.platform
    if platform == "darwin":
        return [need.macos or need.packages for need in missing]
    if platform == "win32":
        return [need.windows or need.packages for need in missing]
    if not shutil.which("apt-get"):
        return [f"what Debian calls {need.packages}" for need in missing]
    return [f"sudo apt-get update && sudo {' '.join(install)}"] if os.geteuid() else []
