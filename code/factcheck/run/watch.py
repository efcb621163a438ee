"""See what a kernel opens, through Python's audit hook. This runs in the kernel."""

import contextlib
import os
import re
import site
import sys
import sysconfig
from importlib.util import source_from_cache
from typing import Any

_SUBPROCESS = {"subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.spawn"}
_SUBPROCESS |= {"os.fork", "os.forkpty", "os.startfile"}
#: These start processes without an audit event.
_SPAWNERS = ("multiprocessing.popen_", "joblib.externals.loky.backend.popen_")
#: Matplotlib writes this on a machine's first run, which would look like an edit.
_FONT_LIST = re.compile(r"fontlist-v[\w.]+\.json")
_EVENTS = {
    "open",
    "sqlite3.connect",
    "os.listdir",
    "os.scandir",
    "import",
    *_SUBPROCESS,
}


class Watch:
    """Notes the files and folders that no installed version accounts for."""

    def __init__(self, scratch: str) -> None:
        libraries = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib")]
        sites = [*site.getsitepackages(), site.getusersitepackages()]
        folders = [*libraries, *sites, scratch, "/proc", "/sys", "/dev"]
        self._ignored = tuple(os.path.join(each, "") for each in folders)  # noqa: PTH118
        self._read: set[str] = set()
        self._written: set[str] = set()
        self._listed: set[str] = set()
        self._searched: set[str] = set()
        self._sought: set[str] = set()
        self._starts_process = False
        sys.addaudithook(self._hear)

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _EVENTS:
            return
        if event in _SUBPROCESS:
            self._starts_process = True
        elif event == "import":
            self._sought.add(arguments[0].rpartition(".")[2])
        elif path := self._outside_libraries(arguments[0]):
            if event in ("os.listdir", "os.scandir"):
                by_import = "importlib" in sys._getframe(1).f_code.co_filename
                (self._searched if by_import else self._listed).add(path)
            elif event == "open" and arguments[2] & (os.O_TRUNC | os.O_EXCL):
                self._written.add(path)
            elif event == "open" and arguments[2] & os.O_WRONLY:
                pass  # a log that only grows
            elif path not in self._written:  # else the page reads its own work
                self._read.add(path)

    def _outside_libraries(self, path: Any) -> str | None:
        with contextlib.suppress(TypeError, OSError):  # a descriptor; a deleted folder
            name: str = os.path.abspath(os.fsdecode(path or "."))  # noqa: PTH100
            ignored = (name + os.sep).startswith(self._ignored)
            if not ignored and not _FONT_LIST.search(name):
                return name
        return None

    def file_of(self, module: object) -> str | None:
        """A module's file, unless it is a library's."""
        file = getattr(module, "__dict__", {}).get("__file__")
        return self._outside_libraries(file) if file else None

    def report(self) -> dict[str, Any]:
        """What `Dependencies` is made from."""
        modules = dict(sys.modules)
        files = set(map(self.file_of, modules.values()))
        for path in list(self._read):
            with contextlib.suppress(ValueError):
                path = source_from_cache(path)
            files.add(path)
        searched = self._searched | set(map(self._outside_libraries, sys.path))
        return {
            "files": sorted(filter(None, files)),
            "listed": sorted(f for f in self._listed if not f.endswith("__pycache__")),
            "searched": sorted(filter(None, searched)),
            "sought": sorted(self._sought | {n.rpartition(".")[2] for n in modules}),
            "starts_process": self._starts_process
            or any(name.startswith(_SPAWNERS) for name in modules),
        }
