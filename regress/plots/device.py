"""R's graphics device: the settings of ``par``, and the page whose next panel a plot takes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Size = tuple[float, float]

# Where nothing can show them, older figures than these are let go. matplotlib warns past 20.
KEPT_FIGURES = 20
_MOST_PAGES_A_PLOT = 18
_OURS = "_regress_page"


@dataclass(frozen=True)
class Layout:
    """The widths of a page's columns, the heights of its rows, and the cells of each panel."""

    widths: tuple[float, ...] = (1,)
    heights: tuple[float, ...] = (1,)
    panels: tuple[tuple[slice, slice], ...] = ((slice(0, 1), slice(0, 1)),)

    @property
    def size(self) -> Size:
        """Inches that leave each panel room to be read."""
        return min(max(4.0 * len(self.widths), 6.4), 16), min(max(3.4 * len(self.heights), 4), 14)


@dataclass(eq=False)
class Device:
    """The screen, or a file, for which `save` takes each finished page and `finish` ends it."""

    name: str = "screen"
    size: Size | None = None
    save: Callable[[Figure], None] | None = None
    finish: Callable[[], None] | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    layout: Layout = field(default_factory=Layout)
    page: Figure | None = None
    # One plot may turn the page while it still has panels to draw, so pages wait to be written.
    unwritten: list[Figure] = field(default_factory=list)
    # The page's grid while it has free panels, and how many are taken.
    grid: Any = None
    taken: int = 0

    def arrange(self, layout: Layout) -> None:
        """Divide the next page so."""
        self.layout, self.grid = layout, None

    def new_page(self, size: Size | None) -> Figure:
        """A blank figure, of `size` inches unless the file fixes that."""
        import matplotlib
        from matplotlib import pyplot

        self.grid = None
        self.write(keep=_MOST_PAGES_A_PLOT)
        _let_old_figures_go()
        # Not rc_context, which would undo what a notebook sets as its first figure is made.
        limit, matplotlib.rcParams["figure.max_open_warning"] = (
            matplotlib.rcParams["figure.max_open_warning"],
            0,
        )
        try:
            self.page = pyplot.figure(figsize=self.size or size, layout="constrained")
        finally:
            matplotlib.rcParams["figure.max_open_warning"] = limit
        setattr(self.page, _OURS, True)
        if self.save is not None:
            self.unwritten.append(self.page)
        if "bg" in self.settings:
            self.page.set_facecolor(self.settings["bg"])
        if "oma" in self.settings:
            width, height = self.page.get_size_inches() * 5  # In lines of text.
            bottom, left, top, right = self.settings["oma"] / ([height, width] * 2)
            inner = (left, bottom, max(1 - left - right, 0.1), max(1 - bottom - top, 0.1))
            self.page.set_layout_engine("constrained", rect=inner)
        return self.page

    def write(self, keep: int = 0) -> None:
        """Write all but the last `keep` pages to the file."""
        while self.save is not None and len(self.unwritten) > keep:
            from matplotlib import pyplot

            pyplot.close(page := self.unwritten.pop(0))
            self.save(page)

    def next_panel(self, size: Size | None) -> Axes:
        """The next free panel, on a new page if this one is full or has been closed."""
        has_page = self.page is not None and is_open(self.page)
        if self.settings.pop("new", False) and has_page and self.page and self.page.axes:
            place: Any = self.page.axes[-1].get_subplotspec()
            return self.page.add_subplot(place, facecolor="none")
        layout = self.layout
        if len(layout.panels) == 1:
            return self.new_page(size).add_subplot()
        if not has_page or self.grid is None or self.taken == len(layout.panels):
            shape = len(layout.heights), len(layout.widths)
            self.grid = self.new_page(layout.size).add_gridspec(
                *shape, width_ratios=layout.widths, height_ratios=layout.heights
            )
            self.taken = 0
        self.taken += 1
        axes: Axes = self.grid.figure.add_subplot(self.grid[layout.panels[self.taken - 1]])
        make_current(axes)
        return axes


# The screen, then each file that is open. Plots go to the last.
devices = [Device()]


def make_current(axes: Axes) -> None:
    """Have later additions go to these Axes, if pyplot holds their figure."""
    from matplotlib import pyplot

    if is_open(axes.figure.figure):
        pyplot.sca(axes)


def is_open(figure: Figure) -> bool:
    """Whether pyplot still holds this figure. A notebook closes each with its cell."""
    from matplotlib import pyplot

    manager = figure.canvas.manager
    if manager is None or not pyplot.fignum_exists(manager.num):
        return False
    return _open_figures()[manager.num] is figure


def _open_figures() -> dict[int | str, Figure]:
    from matplotlib import pyplot

    if not pyplot.get_fignums():
        return {}
    # pyplot gives a figure only by making it the current one.
    current = pyplot.gcf()
    figures: dict[int | str, Figure] = {n: pyplot.figure(n) for n in pyplot.get_fignums()}
    pyplot.figure(current)
    return figures


def _let_old_figures_go() -> None:
    """Windows and notebooks have yet to show their figures. A closed one can still be saved."""
    from matplotlib import pyplot

    is_unseen = pyplot.get_backend().lower() in ("agg", "cairo", "pdf", "pgf", "ps", "svg")
    if is_unseen and len(pyplot.get_fignums()) >= KEPT_FIGURES:
        ours = [figure for figure in _open_figures().values() if hasattr(figure, _OURS)]
        for figure in ours[: 1 - KEPT_FIGURES]:
            pyplot.close(figure)
