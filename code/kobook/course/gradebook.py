"""The key as a table, and the question bank in Moodle's XML."""

import csv
import html
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from kobook.course.forms import HTML
from kobook.course.homework import Answer, Instance, Task
from kobook.course.roster import Student

_VARIANTS = 20
#: The braces that `\hue` leaves around a symbol, and not those of an argument.
_BARE_GROUP = re.compile(r"(?<![\w}^\\])\{([^{}]*)\}")


def write_key(path: Path, homework: Mapping[Student, Sequence[Instance]]) -> None:
    """With a byte order mark, by which a spreadsheet knows UTF-8."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("student", "exercise", "part", "answer"))
        for student, instances in homework.items():
            for each in instances:
                # A spreadsheet would read a bare 3.10 as 3.1.
                place = student.number, f"연습 {each.task.number}"
                writer.writerows((*place, *cells) for cells in _cells(each))


def _cells(instance: Instance) -> Iterator[tuple[str, str]]:
    for answer in instance.answers():
        label = re.sub(r"<[^>]*>|\\[()]", "", instance.words(HTML, answer.label))
        label = _BARE_GROUP.sub(r"\1", label)
        part = f"{answer.part} {html.unescape(label)}".strip()
        number = _decimal(answer.number.value) + "%" * (answer.unit == "%")
        yield re.sub("^(?=[-+=@])", "'", part), number  # text, never a formula


def _decimal(value: float) -> str:
    """Not 1/2, which a spreadsheet takes for a date."""
    return f"{value:.0f}" if value == round(value) else f"{value:.10g}"


def write_moodle(path: Path, title: str, tasks: Sequence[Task], seed: str) -> None:
    """A category for each exercise, from which a quiz draws a random question."""
    quiz = Element("quiz")
    for task in tasks:
        name = f"연습 {task.number}"
        category = SubElement(quiz, "question", type="category")
        _text(category, "category", f"$course$/top/{title.replace('/', '//')}/{name}")
        for number, instance in enumerate(_variants(task, seed), 1):
            quiz.append(_question(f"{name} ({number})", instance))
    ElementTree.indent(quiz)
    ElementTree.ElementTree(quiz).write(path, "utf-8", xml_declaration=True)


def _variants(task: Task, seed: str) -> list[Instance]:
    different: dict[str, Instance] = {}
    for attempt in range(50 * _VARIANTS if task.drawn_as else 1):
        instance = task.drawn(f"{seed} moodle {attempt}")
        different.setdefault(instance.text(HTML, "statement"), instance)
        if len(different) == _VARIANTS:
            break
    return list(different.values())


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _question(name: str, instance: Instance) -> Element:
    answers = list(instance.answers())
    kind = {0: "essay", 1: "numerical"}.get(len(answers), "cloze")
    text = instance.text(HTML, "statement")
    for answer in answers:
        label = f"{answer.part} {instance.words(HTML, answer.label)}".strip()
        unit = html.escape(answer.unit)
        if kind == "cloze":
            text += f"<p>{label}: {_embedded(answer, instance)} {unit}</p>"
        else:
            text += f"<p>답: {label}{f' (단위: {unit})' if unit else ''}</p>"
    question = Element("question", type=kind)
    _text(question, "name", name)
    _text(question, "questiontext", text, format="html")
    # Students may be shown the general feedback, and never the grader's information.
    field = "graderinfo" if kind == "essay" else "generalfeedback"
    _text(question, field, instance.text(HTML, "solution"), format="html")
    if kind != "essay":
        _text(question, "hint", instance.text(HTML, "hint"), format="html")
    if kind == "numerical":
        for number, reply in [(answers[0].number, None), *answers[0].mistakes]:
            fraction = "100" if reply is None else "0"
            choice = _text(
                question, "answer", _decimal(number.value), fraction=fraction
            )
            SubElement(choice, "tolerance").text = _decimal(number.tolerance)
            _text(choice, "feedback", instance.words(HTML, reply or ()), format="html")
    return question


def _embedded(answer: Answer, instance: Instance) -> str:
    """Such as `{1:NUMERICAL:=7:0~%0%6:0#…}`, in which `}` and `~` end a choice."""
    right = answer.number
    choices = [f"={_decimal(right.value)}:{_decimal(right.tolerance)}"]
    for wrong, question in answer.mistakes:
        reply = (
            instance.words(HTML, question).replace("}", r"\}").replace("~", "&#126;")
        )
        choices.append(
            f"%0%{_decimal(wrong.value)}:{_decimal(wrong.tolerance)}#{reply}"
        )
    return f"{{1:NUMERICAL:{'~'.join(choices)}}}"
