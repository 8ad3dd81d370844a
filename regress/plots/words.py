"""Words added to a plot: R's ``text``, ``title`` and ``mtext``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import checked_count, finite_numbers, flag, one_number
from regress.design.formulas import is_formula
from regress.dispatch import verb
from regress.errors import ArgumentError
from regress.plots.canvas import current_axes, labels_of, lettering
from regress.plots.framing import LINE_POINTS, annotate, font_look, part_look
from regress.plots.marks import write
from regress.plots.style import TITLES, Style, recycled
from regress.plots.variables import coordinates, is_text, recycled_positions

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@verb
def text(
    x: Any,
    y: Any = None,
    labels: Any = None,
    adj: Any = None,
    pos: Any = None,
    offset: float = 0.5,
    *,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Write labels at points of the current plot (R's ``text``).

    Parameters
    ----------
    x, y
        The points, as in `points`. A short one is recycled.
    labels : str, list or expression
        By default 1, 2, ... With a formula it may name a column.
    adj : float or pair, optional
        The point of the label that lies there, from 0 (left, bottom) to 1 (right, top).
    pos : {1, 2, 3, 4} or list, optional
        Below, left of, above or right of the point, by `offset` characters.
    offset : float
    ax : Axes, optional
    **options
        R's ``cex``, ``col``, ``font`` and ``srt``.

    Returns
    -------
    Axes

    Examples
    --------
    >>> axes = plot([1, 2], [3, 4])
    >>> [label.get_text() for label in text([1, 2], [3, 4], ["a", "b"], pos=4).texts]
    ['a', 'b']
    """
    labels = options.pop("label", labels)
    if labels is None and y is not None and not is_formula(x) and is_text(y):
        y, labels = None, y
    if y is None or is_formula(x):
        options["labels"] = labels
        across, up, rows = coordinates("text", x, y, options)
        labels = options.pop("labels")
    else:
        (across, up), rows = recycled_positions(x=x, y=y), slice(None)
    style = Style(options, ("cex", "col", "font", "srt", "xpd"), text)
    words = list(range(1, len(across) + 1)) if labels is None else labels_of(labels)
    if len(across) and not words:
        raise ArgumentError("there are no labels to write.")
    count = max(len(words), len(across)) if len(across) else 0
    is_shown = np.zeros(count, bool)
    is_shown[rows] = True
    across = np.where(is_shown, np.resize(across, count), np.nan)
    axes = current_axes(ax, "text")
    write(axes, across, np.resize(up, count), words, style, adj, pos, one_number("offset", offset))
    return axes


def title(
    main: Any = None,
    sub: Any = None,
    xlab: Any = None,
    ylab: Any = None,
    line: float | None = None,
    outer: bool = False,
    *,
    adj: float | None = None,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Set the title and the axis labels of the current plot (R's ``title``).

    Parameters
    ----------
    main, sub, xlab, ylab : str or expression, optional
    line : float, optional
        How many lines of text from the plot they lie.
    outer : bool
        Whether they belong to the whole page.
    adj : float, optional
        Their place along the side, from 0 to 1.
    ax : Axes, optional
    **options
        R's ``cex_main``, ``col_main``, ``font_main``, and the same for ``lab`` and ``sub``.

    Returns
    -------
    Axes

    Examples
    --------
    >>> axes = plot([1, 2])
    >>> title("Two points").get_title()
    'Two points'
    """
    style, axes = Style(options, TITLES, title), current_axes(ax, "title")
    given = {**style.settings, "main": main, "sub": sub, "xlab": xlab, "ylab": ylab}
    if flag("outer", outer):
        page = axes.figure
        places = {"main": page.suptitle, "sub": page.supxlabel, "xlab": page.supxlabel}
        for name, setter in {**places, "ylab": page.supylabel}.items():
            if given[name] is not None:
                words, kind = lettering(given[name])
                setter(words, **kind, **part_look(name.lstrip("xy"), given, style.scale))
    elif line is None and adj is None:
        annotate(axes, given, style.scale)
    else:
        for name, side in {"main": 3, "sub": 1, "xlab": 1, "ylab": 2}.items():
            if given[name] is not None:
                look = part_look(name.lstrip("xy"), given, style.scale)
                depth = {"main": 0.2, "sub": 3}.get(name, 2) if line is None else line
                _in_margin(axes, given[name], side, one_number("line", depth), None, adj, look)
    return axes


def mtext(
    text: Any,
    side: Any = 3,
    line: Any = 0,
    outer: bool = False,
    at: Any = None,
    adj: Any = None,
    *,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Write in a margin of the current plot (R's ``mtext``).

    Parameters
    ----------
    text : str, list or expression
    side : {1, 2, 3, 4}
        The bottom, left, top or right.
    line : float
        How many lines of text from the plot.
    outer : bool
        Whether the margin is the page's.
    at, adj : float, optional
        The place on the axis, and the point of the text that lies there, from 0 to 1.
    ax : Axes, optional
    **options
        R's ``cex``, ``col``, ``font`` and ``las``.

    Returns
    -------
    Axes

    Examples
    --------
    >>> axes = plot([1, 2])
    >>> mtext("n = 2", side=3, adj=1).texts[0].get_text()
    'n = 2'
    """
    style, axes = Style(options, ("cex", "col", "font", "las"), mtext), current_axes(ax, "mtext")
    get = style.given.get
    for number in range(max(len(labels_of(text)), np.size(at), np.size(side))):
        label, edge, depth, place, share = (
            recycled(v, number) for v in (text, side, line, at, adj)
        )
        edge = checked_count("side", edge, 1, 4)
        look = font_look(*(recycled(get(name), number) for name in ("cex", "col", "font")))
        if "las" in style.given:
            look["rotation"] = 90 * (get("las") in ((2, 3) if edge % 2 else (0, 3)))
        if flag("outer", outer):
            _on_page(axes, label, edge, share if place is None else place, look)
        else:
            _in_margin(axes, label, edge, one_number("line", depth), place, share, look)
    return axes


def _in_margin(
    axes: Axes, label: Any, side: int, line: float, at: Any, adj: Any, look: dict[str, Any]
) -> None:
    share = 0.5 if adj is None else float(finite_numbers("adj", adj)[0])
    along = share if at is None else one_number("at", at)
    scale, is_far = "axes fraction" if at is None else "data", side > 2
    away, third = (
        (line + 0.2) * LINE_POINTS * (1 if is_far else -1),
        round(2 * np.clip(share, 0, 1)),
    )
    if side % 2:
        place: Any = (along, is_far), (0, away), (scale, "axes fraction")
        own: dict[str, Any] = {
            "ha": ("left", "center", "right")[third],
            "va": "bottom" if is_far else "top",
        }
    else:
        place = (is_far, along), (away, 0), ("axes fraction", scale)
        own = {"va": ("bottom", "center", "top")[third], "ha": "left" if is_far else "right"}
        look = {"rotation": 90, **look}
    words, kind = lettering(label)
    own.update(xycoords=place[2], textcoords="offset points", annotation_clip=False)
    axes.annotate(words, place[0], place[1], **kind, **own, **look)


def _on_page(axes: Axes, label: Any, side: int, along: Any, look: dict[str, Any]) -> None:
    page, (words, kind) = axes.figure, lettering(label)
    place = {"x" if side % 2 else "y": 0.5 if along is None else one_number("at", along)}
    if side == 4:
        page.text(1, place["y"], words, **{"rotation": 90, **look}, ha="right", va="center", **kind)
    else:
        (page.supxlabel, page.supylabel, page.suptitle)[side - 1](words, **place, **kind, **look)


def strwidth(s: Any, *, cex: float = 1) -> Any:
    """How wide each string would be on the current plot, in its x units (R's ``strwidth``).

    Examples
    --------
    >>> axes = plot([1, 2])
    >>> strwidth("a") < strwidth("abc")
    True
    """
    axes, widths = current_axes(None, "strwidth"), []
    for words, kind in map(lettering, labels_of(s)):
        label = axes.text(0, 0, words, **kind, **font_look(cex=one_number("cex", cex, 0)))
        widths.append(label.get_window_extent().width / axes.bbox.width * np.ptp(axes.get_xlim()))
        label.remove()
    return float(widths[0]) if len(widths) == 1 else np.array(widths)
