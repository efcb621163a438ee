"""Try every exercise over its whole range: `python -m kobook.course.verify PAGE…`."""

import argparse
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from factcheck.variants import Restated, Unfit, Variants
from kobook.course.draws import Draw, Exercise

FEWEST_INSTANCES = 20


def restated(page: Variants, name: str, draw: Draw) -> dict[int, Restated]:
    """The markers of an exercise for one draw. Raises Unfit, naming the draw."""
    try:
        markers = page.restate(name, draw)
        for marker in markers.values():
            if marker.is_rounded and marker.code.partition(".")[2] in draw.parameters:
                raise Unfit(f"`{marker.code}` would be rounded to {marker.printed}")
    except Unfit as unfit:
        raise Unfit(f"{unfit}, for {name}({draw.parameters})") from None
    return markers


def instances(page: Variants, name: str) -> int:
    """How many different texts an exercise has. Raises Unfit or ValueError."""
    texts = set()
    for draw in page.names[name].every_draw():
        if not draw.confirmed:
            raise Unfit(f"{name} confirms no answer by a second route")
        texts.add(tuple(each.printed for each in restated(page, name, draw).values()))
    if len(texts) < FEWEST_INSTANCES:
        raise Unfit(f"{name} has {len(texts)} instances; {FEWEST_INSTANCES} are needed")
    return len(texts)


def exercises_of(page: Variants) -> list[str]:
    """The names of the page's parameterised exercises."""
    return [name for name, each in page.names.items() if isinstance(each, Exercise)]


def _outcomes(page: Variants) -> Iterator[tuple[bool, str]]:
    for name in exercises_of(page):
        start = time.process_time()
        try:
            count = instances(page, name)
        except (Unfit, ValueError) as fault:
            yield False, str(fault)
        else:
            yield (
                True,
                f"{name}: {count} instances ({time.process_time() - start:.1f} s)",
            )


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m kobook.course.verify", description=__doc__
    )
    parser.add_argument("pages", nargs="+", type=Path, metavar="PAGE")
    passed = True
    for path in parser.parse_args(arguments).pages:
        try:
            outcomes = _outcomes(Variants(Path.cwd(), path.as_posix()))
        except (Unfit, ValueError) as fault:
            outcomes = iter([(False, str(fault))])
        for holds, line in outcomes:
            print(line if holds else f"FAULT {line}", flush=True)
            passed &= holds
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
