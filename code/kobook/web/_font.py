"""Pretendard, cut down to the characters that the site uses."""

import re
import shutil
import string
from pathlib import Path
from typing import NamedTuple

from fontTools import subset
from fontTools.ttLib import TTFont
from sphinx.application import Sphinx

from kobook.web._shared import cache_file, is_site

_VENDOR = Path(__file__).parent / "vendor" / "Pretendard"
_WEIGHTS = {"Regular": "400", "SemiBold": "600 700"}
_BOLD = re.compile(
    r"<(h[1-6]|strong|th|dt|summary|button)\b.*?</\1>"
    r'|class="(?:speaker|part-letter|caption-number|menu-head|book-title)\b.*?</(?:a|span|div)>',
    re.DOTALL,
)
_FAMILY = "Kobook Sans"  # the licence reserves "Pretendard" for the unmodified font
_COPYRIGHT, _LICENCE, _LICENCE_URL = 0, 13, 14  # ids in a font's name table


class _Slice(NamedTuple):
    style: str
    characters: set[str]
    on_demand: bool = False  # fetched only by a page that shows one of its characters


def _slices(site: Path) -> dict[str, _Slice]:
    """Bold text uses few of the book's characters, so the rest stand apart."""
    every, bold = set(string.printable), set(string.printable)
    for path in site.rglob("*"):
        # Scripts and styles write labels of their own. The index repeats the pages.
        if path.suffix in {".html", ".js", ".css"} and path.name != "searchindex.js":
            text = path.read_text("utf-8", errors="replace")
            every.update(text)
            bold.update(*(found[0] for found in _BOLD.finditer(text)))
    return {
        "text-Regular.woff2": _Slice("Regular", every),
        "text-SemiBold.woff2": _Slice("SemiBold", bold),
        "text-SemiBold-rest.woff2": _Slice("SemiBold", every - bold, on_demand=True),
    }


def _cut(style: str, characters: set[str], target: Path) -> None:
    options = subset.Options(
        layout_features=["kern", "tnum"],
        hinting=False,
        name_IDs=[_COPYRIGHT, _LICENCE, _LICENCE_URL],
    )
    subsetter = subset.Subsetter(options)
    subsetter.populate(text="".join(characters))
    source = _VENDOR / f"Pretendard-{style}.woff"
    with TTFont(source, lazy=True, recalcBBoxes=False, recalcTimestamp=False) as font:
        subsetter.subset(font)
        full_name = f"{_FAMILY} {style}"
        names = {1: _FAMILY, 2: style, 4: full_name, 6: full_name.replace(" ", "")}
        for name_id, name in names.items():
            font["name"].setName(name, name_id, 3, 1, 0x409)  # Windows, Unicode, en-US
        font.flavor = "woff2"
        font.save(target)


def _font_face(name: str, part: _Slice) -> str:
    codes = ",".join(f"U+{ord(letter):X}" for letter in sorted(part.characters))
    return (
        f'@font-face{{font-family:"{_FAMILY}";font-weight:{_WEIGHTS[part.style]};'
        f'font-display:swap;src:url("{name}") format("woff2");'
        + (f"unicode-range:{codes}}}" if part.on_demand else "}")
    )


def _publish(app: Sphinx, error: Exception | None) -> None:
    if error or not is_site(app):
        return
    static, faces = Path(app.outdir, "_static"), []
    for name, part in _slices(Path(app.outdir)).items():
        wanted = "".join(sorted(part.characters)).encode()
        font = cache_file(app, f"fonts/{name}")
        record = font.with_suffix(".characters")
        if not (font.exists() and record.exists() and record.read_bytes() == wanted):
            record.unlink(missing_ok=True)  # a build killed now must not trust the font
            _cut(part.style, part.characters, font)
            record.write_bytes(wanted)
        shutil.copy(font, static)
        faces.append(_font_face(name, part))
    (static / "fonts.css").write_text("\n".join(faces), "utf-8")


def setup(app: Sphinx) -> None:
    app.connect("build-finished", _publish, priority=900)  # when all text is written
