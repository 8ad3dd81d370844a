"""car's ``residualPlots``, with their tests for curvature."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import flag
from regress.base.values import Floats, Matrix
from regress.diagnostics.deletion import Deletions
from regress.dispatch import verb
from regress.distributions.chisq import pchisq
from regress.distributions.t import pt
from regress.errors import ArgumentError, choose
from regress.fitting.least_squares import LeastSquaresFit
from regress.inference.term_effects import term_effects
from regress.plots.car_panels import (
    LINE,
    SMOOTH,
    ZERO,
    Naming,
    chosen_terms,
    draw_against,
    draw_polynomial,
    draw_smooth,
    panels_for,
    row_labels,
    term_variable,
)
from regress.plots.marks import draw_rule
from regress.plots.predictors import linear_predictor
from regress.plots.style import FRAME, POINTS, Style, line_look
from regress.plots.variables import Variable
from regress.printing.coefficients import coefficient_table_text
from regress.printing.containers import label_texts
from regress.results.labelled import LabelledFrame, NamedMatrix, NamedVector
from regress.settings import options as settings

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TYPES = ("pearson", "working", "response", "deviance", "rstudent", "rstandard")
_COLUMNS = ["Test stat", "Pr(>|Test stat|)"]


class CurvatureTests(LabelledFrame):
    """A statistic and its p-value for each panel, printed as car prints them. Slices are plain."""

    @property
    def _constructor(self) -> type[NamedMatrix]:
        return NamedMatrix

    def __repr__(self) -> str:
        digits, rows = max(3, (settings() or {})["digits"] - 2), label_texts(self.index)
        kinds: dict[str, Any] = {"estimates": (), "statistics": (0,), "na_text": ""}
        return coefficient_table_text(rows, _COLUMNS, self.to_numpy(), digits, **kinds)


@verb
def residualPlots(
    model: LeastSquaresFit,
    terms: Any = "~ .",
    layout: Any = None,
    *,
    main: Any = None,
    fitted: bool = True,
    AsIs: bool = True,
    plot: bool = True,
    tests: bool = True,
    type: str = "pearson",
    linear: bool = True,
    quadratic: bool | None = None,
    smooth: bool | Mapping[str, float] | None = None,
    id: bool | Mapping[str, Any] = False,
    grid: bool = True,
    ax: Any = None,
    **options: Any,
) -> CurvatureTests | None:
    """Plot residuals against each main effect, and test for curvature (car's ``residualPlots``).

    A term's test is of adding its square, and that for the fitted values is Tukey's.

    Parameters
    ----------
    model : model
    terms : str or list
        A one-sided formula such as ``"~ . - x"``, or names of terms.
    layout : pair of int, optional
    main : str, optional
    fitted, AsIs : bool
        Whether the fitted values, and terms in ``I()``, get panels.
    plot, tests : bool
    type : {"pearson", "working", "response", "deviance", "rstudent", "rstandard"}
    linear, quadratic, smooth : bool, optional
        Whether to draw the zero line, a parabola and a smooth. By default a linear model gets the
        parabola, and a generalized one the smooth.
    id : bool or dict
        As in `qqPlot`.
    grid : bool
    ax : Axes or array of Axes, optional
    **options
        R's ``col``, ``pch``, ``cex``, ``col_quad``, ``lwd`` and so on.

    Returns
    -------
    CurvatureTests or None
        None without `tests`. A factor, a matrix, or a term whose square is in the model has none.

    Examples
    --------
    >>> residualPlots(lm("sr ~ pop15", data("savings")))
               Test stat Pr(>|Test stat|)
    pop15         0.3726           0.7111
    Tukey test    0.3726           0.7095
    """
    allowed, is_glm = (*FRAME, *POINTS, "col_quad", "lwd"), model.link is not None
    style, naming = Style(options, allowed, residualPlots, col_quad=LINE, lwd=1), Naming.of(id)
    # An interaction stands for the main effects of its variables.
    singles = {term[0]: j for j, term in enumerate(model.terms.terms) if len(term) == 1}
    mentioned = (number for j in chosen_terms(model, terms) for number in model.terms.terms[j])
    chosen = [singles[number] for number in dict.fromkeys(mentioned) if number in singles]
    chosen = [j for j in chosen if flag("AsIs", AsIs) or not model.terms.labels[j].startswith("I(")]
    against = [_axis(model, j) for j in chosen]
    if flag("fitted", fitted):
        label = "Linear Predictor" if is_glm else "Fitted values"
        against.append(Variable(label, linear_predictor(model, "residualPlots")))
    if flag("plot", plot):
        y, ylab = _residuals(model, choose("type", type, _TYPES))
        for axes, variable in zip(panels_for(ax, len(against), layout, main), against, strict=True):
            if (x := draw_against(axes, variable, y, ylab, style, flag("grid", grid))) is None:
                continue
            if flag("linear", linear):
                draw_rule(axes, "h", 0, ZERO)
            is_tested = not variable.label.startswith("Linear part of")
            if is_tested and (not is_glm if quadratic is None else flag("quadratic", quadratic)):
                draw_polynomial(
                    axes, x, y, 2, line_look(style.given["col_quad"], 1, style.given["lwd"])
                )
            bent = is_glm if smooth is None else smooth
            draw_smooth(axes, x, y, line_look(SMOOTH, 1, 1.5), bent, not is_glm)
            naming.write(axes, x, y, row_labels(model, "residualPlots"), "r")
    if not flag("tests", tests):
        return None
    rows = {model.terms.labels[j]: _term_test(model, j) for j in chosen}
    if fitted and not is_glm:
        statistic = _added_square(model, against[-1].numbers)
        rows["Tukey test"] = statistic, _two_sided(statistic, np.inf)
    return CurvatureTests(np.reshape(list(rows.values()), (-1, 2)), list(rows), _COLUMNS)


@verb
def residualPlot(
    model: LeastSquaresFit,
    variable: str = "fitted",
    type: str = "pearson",
    *,
    ax: Axes | None = None,
    **options: Any,
) -> NamedVector:
    """One panel of `residualPlots`, with its ``Test`` and ``Pvalue`` (car's ``residualPlot``).

    Examples
    --------
    >>> names(residualPlot(lm("dist ~ speed", data("cars")), type="rstudent"))
    ['Test', 'Pvalue']
    """
    is_fitted = variable == "fitted" and variable not in model.terms.labels
    if not is_fitted and len(model.terms.terms[chosen_terms(model, [variable])[0]]) > 1:
        raise ArgumentError(f"{variable} is an interaction, which has no residual plot.")
    terms = [] if is_fitted else [variable]
    found = residualPlots(model, terms, fitted=is_fitted, type=type, ax=ax, **options)
    values = np.full(2, np.nan) if found is None or found.empty else found.to_numpy()[0]
    return NamedVector(values, ["Test", "Pvalue"])


def _residuals(model: LeastSquaresFit, kind: str) -> tuple[Floats, str]:
    if kind.startswith("rst"):
        each = Deletions(model, "residualPlots")
        values = each.studentized if kind == "rstudent" else each.standardized
    else:
        values = np.asarray(model.without_gaps(model.residuals(type=kind)))
    weights = model.observations("residualPlots").weights
    shown = values if weights is None else np.where(weights > 0, values, np.nan)
    return shown, f"{kind.capitalize()} residuals"


def _axis(model: LeastSquaresFit, term: int) -> Variable:
    x = term_variable(model, term, "residualPlots")
    if not isinstance(x.value, Matrix):
        return x
    if x.label.startswith("poly("):
        return Variable(f"Linear part of {x.label}", x.value.values[:, 0])
    effects = term_effects(model, model.observations("residualPlots").design_rows)
    return Variable(f"Linear part of {x.label}", effects.values[:, term])


def _term_test(model: LeastSquaresFit, term: int) -> tuple[float, float]:
    x = term_variable(model, term, "residualPlots")
    if x.levels is not None or isinstance(x.value, Matrix):
        return np.nan, np.nan
    statistic = _added_square(model, x.numbers)
    if model.link is None or np.isnan(statistic):
        return statistic, _two_sided(statistic, model.residual_df - 1)
    larger = model.update(f". ~ . + I(({x.label})^2)")
    fall = (model.deviance() - larger.deviance()) / larger.dispersion
    return fall, float(pchisq(fall, 1, lower_tail=False))


def _two_sided(statistic: float, df: float) -> float:
    return np.nan if np.isnan(statistic) else 2 * float(pt(-abs(statistic), df))


def _added_square(model: LeastSquaresFit, x: Floats) -> float:
    """The t statistic of x², were it added; NA if the model holds it already."""
    weights = model.working_weights
    roots = np.ones(len(x)) if weights is None else np.sqrt(weights)
    # Centring changes nothing where the model has an intercept and x, but keeps the digits.
    is_free = model.terms.intercept and model.observations("residualPlots").frame.offset is None
    square = (x - x.mean() * is_free) ** 2 * roots
    size = np.linalg.norm(square)
    effects = sum(square[part] @ q for part, q in model.basis_blocks("residualPlots"))
    for part, q in model.basis_blocks("residualPlots"):
        square[part] -= q @ effects
    if np.linalg.norm(square) <= 1e-7 * size or model.residual_df < 2:
        return np.nan
    errors = model.residual_matrix[:, 0] * roots
    effect = errors @ square / np.linalg.norm(square)
    left = errors @ errors - effect**2
    return float(effect / np.sqrt(left / (model.residual_df - 1))) if left > 0 else np.nan
