"""What every kernel starts with."""

import os
import site
import sys
from pathlib import Path

CHECKER = Path(__file__).parents[1]
_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_MOST_WORKERS = 8  # by default, to bound the memory


def variables() -> dict[str, str]:
    """Pages run side by side, so each gets one thread unless told otherwise."""
    chosen = any(name in os.environ for name in _THREADS)
    threads = {} if chosen else dict.fromkeys(_THREADS, "1")
    search_path = os.pathsep.join(map(str, _python_path()))
    return {"PYTHONHASHSEED": "0", **threads, **os.environ, "PYTHONPATH": search_path}


def identity() -> list[object]:
    """Python, the installed distributions and the settings that can change a result."""
    sites = [site.getusersitepackages(), *site.getsitepackages()]
    folders = [*_python_path(), *map(Path, sites)]
    installed = (info for each in folders for info in sorted(each.glob("*.*-info")))
    settings = variables()
    return [
        sys.version,
        [(info.name, info.stat().st_mtime_ns) for info in installed],
        [settings.get(name) for name in (*_THREADS, "PYTHONPATH")],
    ]


def default_workers() -> int:
    """BLAS threads spin while they wait, so more of them than cores is very slow."""
    usable = getattr(os, "sched_getaffinity", None)
    cores = len(usable(0)) if usable else os.cpu_count() or 1
    settings = (variables().get(name, "") for name in _THREADS)
    threads = max(1, *(int(each) if each.isdecimal() else 1 for each in settings))
    return min(max(cores // threads, 1), _MOST_WORKERS)


def _python_path() -> list[Path]:
    entries = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    return [Path(entry).resolve() for entry in entries if entry]
