"""What a ported ggplot2 script needs beside plotnine."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd

from regress.distributions import qnorm, qt
from regress.errors import warn
from regress.models.generalized.model import GeneralizedModel
from regress.models.linear.lm import lm
from regress.plots.canvas import set_labels
from regress.plots.colours import one_colour
from regress.plots.shading import Shading
from regress.rng.sampling import sample_int

# ggplot2 leaves loess for a spline at this many points.
MAX_LOESS = 1000
_BY_CATEGORY = {"geom_boxplot", "geom_violin", "geom_col"}
_LINE_TYPES = [
    *("solid", "dashed", "dashdot", "dotted"),
    *((0, (on, off)) for on in (9, 5, 2) for off in (2, 4, 7)),
]


def draw(plot: Any) -> None:
    """Show a plot of plotnine, with a ``$`` in its labels as text."""
    from matplotlib import pyplot

    # ggplot2 takes a seed from R's stream for each jitter, which moves every later draw along.
    for _ in range(_jitters(plot)):
        sample_int(2**31 - 1, 1)
    # This loads the backend. Inside the context, a notebook's would have its settings undone.
    pyplot.draw_if_interactive()  # type: ignore[no-untyped-call]
    with pyplot.rc_context({"text.parse_math": False}):
        if hasattr(plot, "layers"):
            _with_line_types(_upright(plot)).show()
        else:
            # A composition's own show() fails with matplotlib 3.11, having closed its figure.
            pyplot.figure(deepcopy(plot).draw())
            pyplot.show()


def _upright(plot: Any) -> Any:
    """Turn a box plot or bars with categories on y, where the port could not tell the types."""
    from plotnine import aes, coord_flip, labs

    x, y, data = plot.mapping.get("x"), plot.mapping.get("y"), plot.data
    geoms = {type(each.geom).__name__ for each in plot.layers}
    are_columns = isinstance(data, pd.DataFrame) and all(
        isinstance(each, str) and each in data for each in (x, y)
    )
    if not (are_columns and geoms & _BY_CATEGORY):
        return plot
    is_number = pd.api.types.is_any_real_numeric_dtype
    if is_number(data[y]) or not is_number(data[x]):
        return plot
    has_axes = any(plot.scales.get_scales(each) for each in "xy") or any(
        {"x", "y"} & set(each.mapping) for each in plot.layers
    )
    if has_axes or geoms - _BY_CATEGORY - {"geom_point", "geom_jitter"}:
        warn("plotnine draws no layer sideways; exchange x and y, and add coord_flip().")
        return plot
    names = {axis: plot.labels.get(axis, plot.mapping[axis]) for axis in "xy"}
    return plot + aes(x=y, y=x) + labs(x=names["y"], y=names["x"]) + coord_flip()


def _with_line_types(plot: Any) -> Any:
    """Plotnine's own scale has four, and fails on a fifth level."""
    from plotnine import scale_linetype_manual

    is_mapped = any("linetype" in each.mapping for each in (plot, *plot.layers))
    has_scale = plot.scales.get_scales("linetype") is not None
    return plot + scale_linetype_manual(_LINE_TYPES) if is_mapped and not has_scale else plot


def _jitters(plot: Any) -> int:
    if not hasattr(plot, "layers"):
        return sum(map(_jitters, plot))
    positions = (each.position for each in plot.layers)
    return sum(
        "jitter" in type(each).__name__ and each.params["random_state"] in (None, np.random)
        for each in positions
    )


def colours(col: Any) -> Any:
    """R's colours, by name or number, as plotnine takes them."""
    if isinstance(col, pd.Series) and not pd.api.types.is_integer_dtype(col.index):
        return {name: one_colour(each, "colour") for name, each in col.items()}
    found = [one_colour(each, "colour") for each in np.ravel(col).tolist()]
    return found[0] if len(found) == 1 else found


def smoother(
    method: Callable[..., Any] | None = None, formula: str = "y ~ x", **options: Any
) -> Callable[..., pd.DataFrame]:
    """A `method` for plotnine's ``geom_smooth`` that fits with regress.

    Parameters
    ----------
    method : function, optional
        Such as `lm` or `glm`. By default it is loess, or a natural spline for 1,000 points or more.
    formula : str
        In R's notation, of ``x`` and ``y``.
    **options
        For `method`, such as ``family="binomial"``.
    """

    def smooth(data: pd.DataFrame, xseq: Any, params: dict[str, Any]) -> pd.DataFrame:
        points = pd.DataFrame({name: data[name].to_numpy(float) for name in "xy"})
        if method is not None:
            return _curve(method(formula, data=points, **options), xseq, params)
        if len(points) < MAX_LOESS:
            return _loess(data, xseq, params)
        sizes = range(1, min(10, points["x"].nunique()))
        splines = (lm(f"y ~ ns(x, {size})", points) for size in sizes)
        return _curve(min(splines, key=lambda each: each.AIC()), xseq, params)

    return smooth


def _loess(data: pd.DataFrame, xseq: Any, params: dict[str, Any]) -> pd.DataFrame:
    from plotnine.stats.smoothers import loess

    try:
        return loess(data, xseq, params)
    except ValueError:
        warn(f"loess cannot be fitted to a group of {len(data)} points, which gets no curve.")
        return pd.DataFrame({"x": [], "y": []})


def _curve(model: Any, xseq: Any, params: dict[str, Any]) -> pd.DataFrame:
    """The fit and its band, which for a GLM is made on the link's scale."""
    predicted = model.predict(pd.DataFrame({"x": xseq}), se_fit=True)
    fit, se = (np.asarray(predicted[name]) for name in ("fit", "se.fit"))
    tail = (1 + params["level"]) / 2
    is_linear = not isinstance(model, GeneralizedModel)
    half = se * (qt(tail, model.df_residual()) if is_linear else qnorm(tail))
    ends = {"ymin": fit - half, "ymax": fit + half} if params["se"] else {}
    back = np.asarray if is_linear else model.link.linkinv
    return pd.DataFrame({"x": xseq, **{n: back(each) for n, each in {"y": fit, **ends}.items()}})


def relabel(title: Any = None, x: Any = None, y: Any = None) -> Shading:
    """Labels for the result of `visualize`, to be added with ``+`` (ggplot2's ``labs``)."""

    def label(panels: dict[Any, Any]) -> None:
        for i, panel in enumerate(panels.values()):
            set_labels(panel.axes, None if i else title, x, y)

    return Shading(label)
