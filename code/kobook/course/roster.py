"""Who gets a sheet: a count of students, or a CSV file with columns 학번 and 이름."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kobook.course.faults import Fault

MOST_STUDENTS = 2_000
_LARGEST_FILE = 1_000_000
_COLUMNS = ("학번", "이름")
_NUMBER = re.compile(r"[0-9A-Za-z]+(?:[-_][0-9A-Za-z]+)*")


class Student(NamedTuple):
    number: str  #: text, so that leading zeros stay
    name: str = ""

    @property
    def file_stem(self) -> str:
        """Safe on any system, and unique because the number is."""
        name = re.sub(r"[\W_]+", "_", self.name).strip("_")[:40]
        return f"{self.number} {name}".strip()


def numbered(count: int) -> list[Student]:
    """Students without names. The first keep their numbers when the count grows."""
    if not 1 <= count <= MOST_STUDENTS:
        raise Fault(f"--students is from 1 to {MOST_STUDENTS:,}")
    return [Student(f"{number:03}") for number in range(1, count + 1)]


def read_roster(path: Path, encoding: str) -> list[Student]:
    """Rows above the header, empty rows and other columns are passed over."""
    students: dict[str, tuple[int, Student]] = {}
    for line, number, name in _rows(path, _text(path, encoding)):
        # A spreadsheet keeps leading zeros as '0123 or ="0123".
        number = re.sub(r"^'|^=\"(.*)\"$", r"\1", unicodedata.normalize("NFKC", number))
        if not _NUMBER.fullmatch(number) or len(number) > 40:
            raise Fault(
                f"{path}:{line}: `{number}` is no student number; it takes letters, "
                "digits and hyphens. Save the 학번 column as text."
            )
        if not name or len(name) > 100:
            raise Fault(f"{path}:{line}: the 이름 of {number} is empty or too long")
        first, _ = students.setdefault(number.lower(), (line, Student(number, name)))
        if first != line:
            raise Fault(f"{path}:{line}: the 학번 {number} is also on line {first}")
    if not 1 <= len(students) <= MOST_STUDENTS:
        raise Fault(
            f"{path}: {len(students)} students; 1 to {MOST_STUDENTS:,} are taken"
        )
    return [student for _, student in students.values()]


def _text(path: Path, encoding: str) -> str:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise Fault(f"{path}: a roster may have {_LARGEST_FILE:,} bytes")
        return unicodedata.normalize("NFC", path.read_text(encoding)).lstrip("\ufeff")
    except OSError as error:
        raise Fault(f"{path}: {error.strerror}") from None
    except LookupError:
        raise Fault(f"--encoding {encoding} is not known") from None
    except UnicodeError:
        raise Fault(
            f"{path} is not CSV text in {encoding}. Name its encoding: Excel's CSV "
            "on Korean Windows needs --encoding cp949"
        ) from None


def _rows(path: Path, text: str) -> Iterator[tuple[int, str, str]]:
    """Each student's line, number and name."""
    seen: set[str] = set()
    for separator in ",;\t|":
        reader = csv.reader(
            io.StringIO(text), delimiter=separator, skipinitialspace=True
        )
        rows = ([_tidy(cell) for cell in row] for row in reader)
        try:
            for header in rows:
                seen.update(header := [cell.replace(" ", "") for cell in header])
                if not {*_COLUMNS} <= {*header}:
                    continue
                if twice := [each for each in _COLUMNS if header.count(each) > 1]:
                    raise Fault(f"{path}:{reader.line_num}: two columns are {twice[0]}")
                for row in filter(any, rows):
                    if any(row[len(header) :]):
                        raise Fault(
                            f"{path}:{reader.line_num}: more cells than columns"
                        )
                    cells = dict(zip(header, row, strict=False))
                    yield reader.line_num, cells.get("학번", ""), cells.get("이름", "")
                return
        except csv.Error as error:
            raise Fault(f"{path}:{reader.line_num}: {error}") from None
    missing = " and ".join([each for each in _COLUMNS if each not in seen] or _COLUMNS)
    raise Fault(f"{path}: no header row has the column {missing}; is --encoding right?")


def _tidy(cell: str) -> str:
    """On one line, without control or invisible characters."""
    shown = (each for each in " ".join(cell.split()) if each.isprintable())
    return "".join(shown).strip()
