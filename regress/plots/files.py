"""Plots written to files: ``pdf``, ``png`` and ``dev_off``."""

from __future__ import annotations

import atexit
import re
from itertools import count
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from regress.arguments import checked_amount
from regress.errors import ArgumentError, choose
from regress.plots.device import Device, devices
from regress.results.labelled import NamedVector

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def pdf(
    file: str | PathLike[str] | None = "Rplots.pdf", width: float = 7, height: float = 7
) -> None:
    """Send the plots that follow to a PDF file, a page each, until `dev_off` (R's ``pdf``).

    Parameters
    ----------
    file : str, path or None
        With None the plots are thrown away.
    width, height : float
        In inches.

    Examples
    --------
    >>> pdf(None)
    >>> axes = plot([1, 2, 3])
    >>> dev_off()
    null device
              1
    """
    from matplotlib.backends.backend_pdf import PdfPages

    size = _inches(width, height, 1)
    if file is None:
        _open(Device("pdf", size, lambda _: None))
    else:
        pages = PdfPages(_writable(file))
        _open(Device("pdf", size, pages.savefig, pages.close))


def png(
    filename: str | PathLike[str] = "Rplot%03d.png",
    width: float = 480,
    height: float = 480,
    units: str = "px",
    *,
    res: float = 72,
) -> None:
    """Send the plots that follow to PNG files, until `dev_off` (R's ``png``).

    Parameters
    ----------
    filename : str or path
        ``%d`` or ``%03d`` stands for the page's number. Without it the last page is kept.
    width, height : float
    units : {"px", "in", "cm", "mm"}
    res : float
        Pixels to the inch.

    Examples
    --------
    >>> png(getfixture("tmp_path") / "cars.png", width=600)
    >>> axes = plot(data("cars"))
    >>> closed = dev_off()
    """
    path, numbers = _writable(filename), count(1)
    per_inch = {"px": checked_amount("res", res, zero_ok=False), "in": 1, "cm": 2.54, "mm": 25.4}
    size = _inches(width, height, per_inch[choose("units", units, list(per_inch))])

    def save(page: Figure) -> None:
        name = re.sub(r"%0?\d?d", lambda place: place[0] % next(numbers), path.name, count=1)
        page.savefig(path.with_name(name), format="png", dpi=res)

    _open(Device("png", size, save))


def dev_off() -> NamedVector:
    """Finish the file of `pdf` or `png`; with none, undo all of `par` (R's ``dev.off``).

    Returns
    -------
    NamedVector
        The name and number of the device that plots now go to.

    Examples
    --------
    >>> old = par(mfrow=[2, 2])
    >>> closed = dev_off()
    >>> show(par("mfrow"))
    [1] 1 1
    """
    device = devices.pop()
    if not devices:
        devices.append(Device())
    try:
        device.write()
    finally:
        if device.finish is not None:
            device.finish()
    return NamedVector({devices[-1].name if len(devices) > 1 else "null device": len(devices)})


def graphics_off() -> None:
    """Finish every file, and undo all of `par` (R's ``graphics.off``).

    Examples
    --------
    >>> graphics_off()
    """
    for _ in range(len(devices)):
        dev_off()


def _open(device: Device) -> None:
    devices.append(device)
    # Registered last, it runs before matplotlib's own clearing up.
    from matplotlib import pyplot  # noqa: F401

    atexit.unregister(graphics_off)
    atexit.register(graphics_off)


def _inches(width: float, height: float, per_inch: float) -> tuple[float, float]:
    across = checked_amount("width", width, zero_ok=False) / per_inch
    up = checked_amount("height", height, zero_ok=False) / per_inch
    if max(across, up) > 200:
        raise ArgumentError(f"a page of {across:g} by {up:g} inches is past the limit of 200.")
    return across, up


def _writable(file: object) -> Path:
    if not isinstance(file, str | PathLike):
        raise ArgumentError(f"the file must be a name or a path, not {file!r:.80}.")
    path = Path(file).expanduser().absolute()
    if not path.parent.is_dir():
        raise ArgumentError(f"cannot write {path.name}: there is no folder {path.parent}.")
    return path
