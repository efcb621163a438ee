"""Rows and grids of square cells, the stuff of the figures about convolution."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle

from netcount.figures.canvas import HUE

_VULGAR = {Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}


def sheet(axes: Axes, x: tuple[float, float], y: tuple[float, float]) -> Axes:
    """Turn axes into squared paper on which y runs downwards, like a row index."""
    axes.set(xlim=x, ylim=y[::-1], aspect="equal")
    axes.set_axis_off()
    return axes


def numeral(value: float) -> str:
    size = _VULGAR.get(Fraction(abs(float(value))), f"{abs(value):g}".replace("-", "−"))
    return f"−{size}" if value < 0 else size


def write(axes: Axes, x: float, y: float, text: str, **style: Any) -> None:
    axes.text(x, y, text, **{"ha": "center", "va": "center", **style})


def box(
    axes: Axes,
    x: float,
    y: float,
    size: tuple[float, float] = (1, 1),
    hue: str = "line",
    tint: float = 0,
    **style: Any,
) -> None:
    """Frame a block of cells whose top left cell is centred on (x, y)."""
    look = {"ec": HUE[hue], "fc": to_rgba(HUE[hue], tint), "lw": 0.8, **style}
    axes.add_patch(Rectangle((x - 0.5, y - 0.5), *size, clip_on=False, **look))


def grid(axes: Axes, x: float, y: float, columns: int, rows: int) -> None:
    """Rule a block of empty cells."""
    left, top = x - 0.5, y - 0.5
    rule: dict[str, Any] = {"color": HUE["line"], "lw": 0.5, "zorder": 1}
    axes.vlines([left + i for i in range(columns + 1)], top, top + rows, **rule)
    axes.hlines([top + i for i in range(rows + 1)], left, left + columns, **rule)


def strip(axes: Axes, y: float, values: Iterable[float]) -> None:
    """Draw a row of numbers from x = 0 on, with the zeros faint."""
    for x, value in enumerate(values):
        if value:
            box(axes, x, y, hue="muted", tint=0.15, zorder=2)
        else:
            box(axes, x, y)
        write(axes, x, y, numeral(value), color=HUE["ink" if value else "muted"])


def indices(axes: Axes, y: float, length: int) -> None:
    for x in range(length):
        write(axes, x, y, str(x), color=HUE["muted"], size=9)
