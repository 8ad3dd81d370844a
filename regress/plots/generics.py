"""``plot`` and ``pairs``, which choose a picture by the kind of their first argument."""

from typing import Any

from regress.design.formulas import is_formula
from regress.dispatch import not_applicable, verb
from regress.errors import ArgumentError
from regress.fitting.model import Model
from regress.language.scope import ArgumentText
from regress.plots.scatter import plot_data
from regress.plots.scatter_matrix import plot_matrix
from regress.plots.variables import variables_to_plot


@verb
def plot(x: Any, y: Any = None, *more: Any, **options: Any) -> Any:
    """Draw a model's diagnostics, a formula, vectors, a frame or a result (R's ``plot``).

    A model gives R's diagnostic panels. ``"y ~ x"`` or two vectors give a scatterplot, or boxes
    if x is a factor. One vector is plotted against its index, a factor as bars, and a frame of
    three or more columns as by `pairs`. A table, time series or function has its R picture, and
    any other result is drawn by its own ``plot`` method.

    Parameters
    ----------
    x : model, str, vector, data frame or result
    y : optional
        The vertical coordinates; for a formula its `data`, and for a model `which`.
    *more
        The ``type``; for a function, `y` and this are the ends of its range.
    **options
        ``ax``: matplotlib Axes to draw on, one for each panel.

        R's graphical parameters, such as ``main``, ``xlim``, ``col``, ``pch``, ``type`` and
        ``log``; for boxes, those of `boxplot`. With a formula also ``data``, ``subset`` and
        ``env``, and ``col`` or ``pch`` may name a column. Groups get a legend, unless
        ``legend=False``.

        For a model: ``which`` (of 1 to 6; by default 1, 2, 3 and 5), ``id_n``, ``labels_id``,
        ``cex_id``, ``caption``, ``sub_caption``, ``qqline``, ``cook_levels``, ``add_smooth`` and
        ``iter_smooth``.

    Returns
    -------
    Axes or Figure
        The Figure if there are several panels.

    Examples
    --------
    >>> plot("dist ~ speed", data("cars")).get_xlabel()
    'speed'
    >>> [panel.get_title() for panel in plot(lm("dist ~ speed", data("cars")), [1, 4]).axes]
    ['Residuals vs Fitted', "Cook's distance"]
    """
    if isinstance(x, Model):
        raise not_applicable("plot", x)
    return plot_data(x, y, more, (ArgumentText(plot, "x", x), ArgumentText(plot, "y", y)), options)


@verb
def pairs(x: Any, *arguments: Any, **options: Any) -> Any:
    """A scatterplot matrix (R's ``pairs``), or the comparisons of marginal means.

    Parameters
    ----------
    x : data frame, matrix, str or result
        The columns to plot, or a formula such as ``"~ a + log(b)"``. A factor is plotted by the
        numbers of its levels. A result with a ``pairs`` method is given the other arguments.
    *arguments
        For a formula, its `data`.
    **options
        ``labels``, ``cex_labels``, ``main``, ``col``, ``pch``, ``cex``, ``bg`` and ``ax``;
        ``gap`` between the panels. ``panel``, ``lower_panel`` and ``upper_panel`` are functions of
        x and y that add to a plot, such as `panel_smooth`, and None leaves out that half;
        ``diag_panel`` is a function of x. They are given the remaining options.
        With a formula also ``data``, ``subset`` and ``env``.

    Returns
    -------
    Figure

    Examples
    --------
    >>> [name.get_text() for name in pairs("~ mpg + log(hp)", data("mtcars")).axes[0].texts]
    ['mpg', 'log(hp)']
    """
    if isinstance(x, Model):
        raise ArgumentError(
            "pairs() does not take a model. For its variables write pairs(model_frame(model)), "
            'and to compare the levels of a factor pairs(emmeans(model, "factor")).'
        )
    if len(arguments) > is_formula(x):
        raise ArgumentError("pairs() takes a frame, or a formula and its data; name the rest.")
    variables, rows, _ = variables_to_plot(x, arguments[0] if arguments else None, options)
    return plot_matrix(variables, rows, **options)
