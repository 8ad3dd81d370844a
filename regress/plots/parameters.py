"""``par`` and ``layout``: settings for the plots that follow."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from regress.arguments import checked_count, finite_numbers, flag, number_array
from regress.errors import ArgumentError, did_you_mean, listing, warn
from regress.plots.canvas import MAX_PANELS, current_axes, rescale
from regress.plots.colours import one_colour
from regress.plots.device import Layout, devices
from regress.plots.style import check_parameter, without_idle
from regress.results.display import NamedList

# R's own values, which stand for "as the plot sees fit".
_DEFAULTS: dict[str, Any] = {
    "ann": True,
    "bg": "transparent",
    "bty": "o",
    "col": "black",
    "las": 0,
    "lty": "solid",
    "lwd": 1,
    "mar": (5.1, 4.1, 4.1, 2.1),
    "mgp": (3, 1, 0),
    "new": False,
    "oma": (0, 0, 0, 0),
    "pch": 1,
    "pty": "m",
    "tck": np.nan,
    "tcl": -0.5,
    "xpd": False,
    "cex": 1,
    "xaxs": "r",
    "xaxt": "s",
    "yaxs": "r",
    "yaxt": "s",
    "ask": False,
    "font": 1,
    "cex_sub": 1,
    "col_sub": "black",
    "cex_axis": 1,
    "cex_lab": 1,
    "cex_main": 1.2,
    "col_axis": "black",
    "col_lab": "black",
    "col_main": "black",
    "font_axis": 1,
    "font_lab": 1,
    "font_main": 2,
}
_GRIDS = ("mfrow", "mfcol")


def par(*asked: Any, no_readonly: bool = False, **settings: Any) -> Any:
    """Set or read graphical parameters for the plots that follow (R's ``par``).

    Parameters
    ----------
    *asked : str or dict
        Names to read, ``"usr"`` for the limits of the current plot among them, or settings that
        `par` returned before.
    no_readonly : bool
        Whether to leave out ``usr`` when reading them all.
    **settings
        ``mfrow`` or ``mfcol``: the rows and columns of panels on a page, filled by row or by
        column. ``mar``, ``oma``: the least margins of a panel and of the page, in lines, or
        ``mai`` and ``omi`` in inches.
        ``usr``: other coordinates for what is added to the current plot.
        ``new``: whether the next plot goes over the last. Also ``pty``, ``bg``, ``xpd``, and
        defaults for ``pch``, ``col``, ``lty``, ``lwd``, ``cex`` and the look of the axes.

    Returns
    -------
    NamedList or value
        The former settings, or those asked for.

    Examples
    --------
    >>> old = par(mfrow=[1, 2], pch=19)
    >>> plot([1, 2]).figure is plot([3, 4]).figure
    True
    >>> show(par(old)["mfrow"])
    [1] 1 2
    """
    names: list[str] = []
    if "usr" in settings:
        if len(ends := finite_numbers("usr", settings.pop("usr"))) != 4:
            raise ArgumentError("usr must be the two ends of the x axis, then of the y axis.")
        former, axes = par(*asked, "usr", **settings), current_axes(None, "par(usr=)")
        across = 10 ** ends[:2] if axes.get_xscale() == "log" else ends[:2]
        up = 10 ** ends[2:] if axes.get_yscale() == "log" else ends[2:]
        rescale(axes, across, up)
        return former if isinstance(former, NamedList) else NamedList({"usr": former})
    for inches, lines in (("mai", "mar"), ("omi", "oma")):
        if inches in settings:
            settings[lines] = 5 * finite_numbers(inches, settings.pop(inches))
    for each in asked:
        if isinstance(each, Mapping):
            settings = {**{k: v for k, v in each.items() if k != "usr"}, **settings}
        elif np.asarray(each).dtype.kind == "f":
            # The idiom on.exit(par(usr)) passes the limits with no name, to no effect.
            warn("par() sets parameters by name, so these numbers change nothing.")
            return NamedList({})
        else:
            names += map(str, np.ravel(each))
    if settings and not (settings := without_idle(settings, [*_GRIDS, *_DEFAULTS])):
        return NamedList({})
    if len(names) == 1 and not settings:
        return _setting(names[0])
    if not names and not settings:
        has_limits = not flag("no_readonly", no_readonly) and _has_plot()
        names = [*sorted([*_DEFAULTS, "mfrow"]), *["usr"] * has_limits]
    former = {name.replace("_", "."): _setting(name) for name in (*names, *settings)}
    checked = {k.replace(".", "_"): _checked(k.replace(".", "_"), v) for k, v in settings.items()}
    device = devices[-1]
    for name, value in checked.items():
        if name in _GRIDS:
            device.arrange(value)
        elif value is None:
            device.settings.pop(name, None)
        else:
            device.settings[name] = value
    return NamedList(former)


def _has_plot() -> bool:
    from matplotlib import pyplot

    return bool(pyplot.get_fignums() and pyplot.gcf().axes)


def _setting(name: str) -> Any:
    name, device = name.replace(".", "_"), devices[-1]
    if name in _GRIDS:
        return np.array([len(device.layout.heights), len(device.layout.widths)])
    if name == "usr":
        axes = current_axes(None, 'par("usr")')
        sides = (axes.get_xlim(), axes.get_xscale()), (axes.get_ylim(), axes.get_yscale())
        return np.ravel([np.log10(ends) if scale == "log" else ends for ends, scale in sides])
    if name not in _DEFAULTS:
        known = [*_GRIDS, *_DEFAULTS]
        advice = did_you_mean(name, known) or f" It has {listing(known, 40)}."
        raise ArgumentError(f"par() has no parameter {name!r}.{advice}")
    value = device.settings.get(name, _DEFAULTS[name])
    return np.array(value, float) if np.ndim(_DEFAULTS[name]) else value


def _checked(name: str, value: Any) -> Any:
    """The value to hold, or None for R's default."""
    if name in _GRIDS:
        sizes = [checked_count(name, size, 1, MAX_PANELS) for size in finite_numbers(name, value)]
        if len(sizes) != 2:
            raise ArgumentError(f"{name} must be the numbers of rows and columns, such as [2, 2].")
        order = np.arange(1, np.prod(sizes) + 1)
        return _layout_of(order.reshape(sizes, order="C" if name == "mfrow" else "F"), None, None)
    default = _DEFAULTS[name]
    if value is None or np.array_equal(value, default) or str(value) == str(default):
        return None
    check_parameter(name, value)
    if name == "bg":
        return one_colour(value, name)
    return finite_numbers(name, value).copy() if np.ndim(default) else value


def layout(mat: Any, widths: Any = None, heights: Any = None) -> int:
    """Divide the pages that follow into panels of unequal size (R's ``layout``).

    Parameters
    ----------
    mat : matrix
        For each cell of the page, the number from 1 of the plot that covers it, or 0.
    widths, heights : list, optional
        The relative sizes of the columns and of the rows.

    Returns
    -------
    int
        The number of panels.

    Examples
    --------
    >>> layout(np.array([[1, 1], [2, 3]]))
    3
    """
    cells = number_array("mat", mat)
    arranged = _layout_of(cells if cells.ndim == 2 else cells.reshape(-1, 1), widths, heights)
    devices[-1].arrange(arranged)
    return len(arranged.panels)


def _layout_of(cells: Any, widths: Any, heights: Any) -> Layout:
    used = np.unique(cells[cells != 0])
    if not len(used) or not np.array_equal(used, np.arange(1, len(used) + 1)):
        raise ArgumentError("a layout must hold each number from 1 to that of its last panel.")
    panels = []
    for number in used:
        rows, columns = np.nonzero(cells == number)
        panels.append((slice(rows.min(), rows.max() + 1), slice(columns.min(), columns.max() + 1)))
    shares = []
    for name, given, count in zip(
        ("heights", "widths"), (heights, widths), cells.shape, strict=True
    ):
        sizes = finite_numbers(name, 1 if given is None else given)
        if np.any(sizes <= 0):
            raise ArgumentError(f"{name} must be positive.")
        shares.append(tuple(np.append(sizes, np.ones(count))[:count]))
    return Layout(shares[1], shares[0], tuple(panels))
