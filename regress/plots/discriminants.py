"""The plot of `lda`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import pandas as pd

from regress.plots.breaks import pretty
from regress.plots.canvas import axes_grid, check_panel_count, drawn
from regress.plots.generics import plot
from regress.plots.histograms import hist

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from regress.models.discriminant.gaussian_classes import LinearDiscriminants


def plot_discriminants(x: LinearDiscriminants, *, ax: Any = None, **options: Any) -> Axes | Figure:
    """A histogram of the scores of each class; for several discriminants, the scores by class."""
    scores, codes = pd.DataFrame(x.predict()["x"]), x.observations("plot").response()[:, 0]
    if scores.shape[1] > 1:
        classes = pd.Categorical.from_codes(codes.astype(int), x.prior.index)
        return plot(scores, **{"col": classes, "ax": ax, **options})  # type: ignore[no-any-return]
    check_panel_count(len(x.prior), "Plot predict(model)['x'] instead.")
    values, panels = scores["LD1"].to_numpy(), axes_grid(ax, len(x.prior), 1, (6, 2.4), True)
    for k, (level, axes) in enumerate(zip(x.prior.index, panels, strict=True)):
        look = {"breaks": pretty(values, 15), "xlab": f"group {level}", "main": "", "col": 5}
        hist(values[codes == k], freq=False, ax=axes, **{**look, **options})
    return drawn(panels)
