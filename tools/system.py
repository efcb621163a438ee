"""Every program that the project needs besides Python's packages, in one list."""

import os
import shutil
import subprocess
import sys
from typing import NamedTuple


class Need(NamedTuple):
    packages: str  # Debian's names
    probe: tuple[str, ...]  # a command that succeeds when they are installed


def _font(packages: str, family: str) -> Need:
    return Need(packages, ("fc-list", "--quiet", family))


VENV = [Need("python3-venv", (sys.executable, "-m", "ensurepip", "--version"))]
NODE = [Need("nodejs", ("node", "--version"))]
NPM = [*NODE, Need("npm", ("npm", "--version"))]
BROWSER = [
    Need("chromium", ("chromium", "--version")),
    Need("firefox-esr", ("firefox-esr", "--version")),
]
PDF_READER = [Need("poppler-utils", ("pdftotext", "-v"))]
TEX = [
    Need("texlive-xetex", ("xelatex", "--version")),
    Need("texlive-lang-korean", ("kpsewhich", "kotex.sty")),
    Need("texlive-fonts-recommended", ("kpsewhich", "pzdr.tfm")),
    Need("latexmk", ("latexmk", "--version")),
    _font("fontconfig fonts-noto-cjk", "Noto Serif CJK KR"),
    _font("fonts-nanum", "NanumGothicCoding"),
    _font("fonts-dejavu-core", "DejaVu Sans Mono"),
    _font("fonts-dejavu-extra", "DejaVu Sans Condensed"),
]


def _is_met(need: Need) -> bool:
    if shutil.which(need.probe[0]) is None:
        return False
    return subprocess.run(need.probe, capture_output=True).returncode == 0


def require(needs: list[Need]) -> None:
    """Install what is missing when root; otherwise stop, and give the command."""
    missing = [p for need in needs if not _is_met(need) for p in need.packages.split()]
    if not missing:
        return
    install = ["apt-get", "install", "-y", "--no-install-recommends", *missing]
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        sys.exit(
            "Some programs are missing. On Debian or Ubuntu, install them with\n\n"
            f"    sudo apt-get update && sudo {' '.join(install)}\n\n"
            "and run this again."
        )
    unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    for command in (["apt-get", "update"], install):
        if subprocess.run(command, env=unattended).returncode:
            sys.exit(f"Failed: {' '.join(command)}")
