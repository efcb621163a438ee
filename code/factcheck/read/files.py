"""Reading an author's files and replacing files safely."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from factcheck.results import Refusal

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_text(root: Path, file: str) -> str:
    """The file's text with plain newlines, or a refusal that names the cause."""
    return plain(read_as_saved(root, file))


def plain(saved: str) -> str:
    """Without a byte order mark, and with each line ended by a line feed."""
    return saved.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_as_saved(root: Path, file: str, limit: int | None = None) -> str:
    """The file's every character, or a refusal that names the cause."""
    path = root / file
    try:
        if limit is not None and (size := path.stat().st_size) > limit:
            message = (
                f"the file has {size:,} bytes and the limit is {limit:,}; split it"
            )
            raise Refusal(file, 1, "file", message)
        return path.read_bytes().decode()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Refusal(file, line, "file", "not UTF-8; save it as UTF-8") from None
    except OSError as error:
        raise Refusal(file, 1, "file", f"cannot be read: {error.strerror}") from None


def _yaml_refusal(error: Exception, file: str, first_line: int = 1) -> Refusal:
    """Say where a piece of YAML that starts at `first_line` is broken."""
    mark = getattr(error, "problem_mark", None)
    problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
    line = first_line + (mark.line if mark else 0)
    return Refusal(file, line, "file", f"broken YAML: {problem}")


def load_mapping(text: str, file: str, first_line: int = 1) -> dict[str, Any]:
    """Parse YAML that must hold `name: value` pairs, or nothing."""
    try:
        content = yaml.load(text, _LOADER)
    except (yaml.YAMLError, ValueError) as error:
        raise _yaml_refusal(error, file, first_line) from None
    if not isinstance(content, dict | None):
        raise Refusal(file, first_line, "file", "expected `name: value` pairs")
    return content or {}


def compose(text: str, file: str, first_line: int = 1) -> yaml.Node | None:
    """Parse YAML into nodes, which know their lines."""
    try:
        node: yaml.Node | None = yaml.compose(text, _LOADER)
    except yaml.YAMLError as error:
        raise _yaml_refusal(error, file, first_line) from None
    return node


def scalars(node: yaml.Node | None) -> Iterator[tuple[tuple[str, ...], int, str]]:
    """Each text in a YAML tree, after the keys that lead to it and its row."""
    waiting: list[tuple[tuple[str, ...], yaml.Node | None]] = [((), node)]
    seen = set()  # an alias may point at its own parent
    while waiting:
        keys, node = waiting.pop()
        if isinstance(node, yaml.ScalarNode):
            yield keys, node.start_mark.line + (node.style in ("|", ">")), node.value
        elif node is not None and id(node) not in seen:
            seen.add(id(node))
            for item in reversed(node.value):
                key, value = item if isinstance(item, tuple) else (None, item)
                waiting.append(((*keys, str(key.value)) if key else keys, value))


def lookup(mapping: Any, *keys: str) -> Any:
    """Follow keys through nested mappings; None where the path ends early."""
    for key in keys:
        mapping = mapping.get(key) if isinstance(mapping, dict) else None
    return mapping


def checksum(path: Path) -> str | None:
    """Of a file's bytes; None if it cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except (OSError, ValueError):
        return None


def replace_file(path: Path, content: bytes) -> None:
    """Write so that a killed process leaves the old content or the new, whole."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(16).hex()}.tmp")
    try:
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
