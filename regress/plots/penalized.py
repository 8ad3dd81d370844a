"""The paths of penalised coefficients, and their cross-validated errors."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from regress.arguments import flag
from regress.base.values import Floats
from regress.errors import ArgumentError, DataError, choose
from regress.plots.canvas import one_axes, set_ticks
from regress.plots.curves import matplot
from regress.plots.marks import MARKS, draw_marks, draw_rule, write
from regress.plots.style import FRAME, Style, line_look

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from regress.models.penalized.glmnet_fit import GlmnetFit
    from regress.models.penalized.glmnet_validation import GlmnetValidation
    from regress.models.penalized.lars_path import LarsFit
    from regress.models.penalized.lars_validation import LarsValidation
    from regress.models.penalized.ridge import RidgeModel


def plot_glmnet(
    x: GlmnetFit,
    xvar: str = "lambda",
    label: bool = False,
    sign_lambda: int = -1,
    *,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Each coefficient against log "lambda", the L1 "norm" or the "dev"iance explained.

    The top axis counts the coefficients in use, and `label` numbers the curves. The options are
    those of `matplot`.
    """
    beta, kind = x.beta.to_numpy(), choose("xvar", xvar, ("lambda", "norm", "dev"))
    if not len(used := np.flatnonzero(beta.any(axis=1))):
        raise DataError("every coefficient is zero, so there is nothing to plot.")
    across, name = {
        "lambda": _log_lambda(x.lambda_, sign_lambda),
        "norm": (np.abs(beta).sum(axis=0), "L1 Norm"),
        "dev": (x.dev_ratio, "Fraction Deviance Explained"),
    }[kind]
    given = {"type": "l", "lty": 1, "xlab": name, "ylab": "Coefficients", **options}
    axes = matplot(across, beta[used].T, ax=ax, **given)
    ticks = np.array([t for t in axes.get_xticks() if np.ptp([t, *axes.get_xlim()]) <= _span(axes)])
    _on_top(axes, ticks, x.df[np.nanargmin(np.abs(across - ticks[:, None]), axis=1)])
    if flag("label", label):
        side = 2 if across[-1] < across[0] else 4
        ends = np.full(len(used), across[-1])
        write(axes, ends, beta[used, -1], used + 1, Style({}, (), cex=0.6), pos=side, offset=0.2)
    return axes


def plot_cv_glmnet(
    x: GlmnetValidation, sign_lambda: int = -1, *, ax: Axes | None = None, **options: Any
) -> Axes:
    """The error at each lambda with its standard error, and lines at the two choices."""
    style = Style(options, (*FRAME, *MARKS), plot_cv_glmnet, pch=20, col="red")
    across, name = _log_lambda(x.lambda_, sign_lambda)
    axes = one_axes(ax)
    _error_bars(axes, across, x.cvm, x.cvsd, "darkgrey")
    draw_marks(axes, across, x.cvm, slice(None), style)
    for place in x.index.to_numpy().ravel():
        draw_rule(axes, "v", across[place - 1], line_look(1, 3))
    style.frame(axes, None, name, x.name.iloc[0])
    some = np.flatnonzero(np.isfinite(across))[:: -(-len(across) // 16)]
    _on_top(axes, across[some], x.nzero.to_numpy()[some])
    return axes


def plot_ridge(x: RidgeModel, *, ax: Axes | None = None, **options: Any) -> Axes:
    """Each scaled coefficient against lambda. The options are those of `matplot`."""
    given = {"type": "l", "xlab": "x$lambda", "ylab": "t(x$coef)", **options}
    return matplot(x.lambda_, x.scaled.T, ax=ax, **given)


def plot_lars(
    x: LarsFit,
    xvar: str = "norm",
    breaks: bool = True,
    plottype: str = "coefficients",
    *,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """The scaled "coefficients", or "Cp", against the "norm", "df", "arc.length" or "step".

    `breaks` marks the steps. The options are those of `matplot`.
    """
    beta = x.beta.to_numpy() * x.normx
    norms, moves = np.abs(beta).sum(axis=1), np.abs(np.diff(beta, axis=0)).sum(axis=1)
    scales = {
        "norm": (norms / norms.max(), "|beta|/max|beta|"),
        "df": (x.df.to_numpy(), "Df"),
        "arc.length": (np.cumsum([0, *moves]), "Arc Length"),
        "step": (np.arange(len(beta)), "Step"),
    }
    across, name = scales[choose("xvar", xvar, list(scales))]
    given: dict[str, Any] = {"type": "b", "xlab": name, "main": x.type}
    if choose("plottype", plottype, ("coefficients", "Cp")) == "Cp":
        given |= {"pch": 1, "ylab": "Cp"}
        return matplot(across, x.Cp.to_numpy(), ax=ax, **given | options)
    used = np.flatnonzero(beta.any(axis=0))
    given |= {"pch": "*", "ylab": "Standardized Coefficients"}
    axes = matplot(across, beta[:, used], ax=ax, **given | options)
    draw_rule(axes, "h", 0, line_look(1, 3))
    right = _apart(beta[-1, used], np.ptp(axes.get_ylim()) / 25)
    set_ticks(axes.secondary_yaxis("right"), "y", beta[-1, used[right]], used[right] + 1)
    if flag("breaks", breaks):
        for place in across:
            draw_rule(axes, "v", place, line_look("grey", 1, 0.7))
        steps = _apart(across, _span(axes) / 22)
        _on_top(axes, across[steps], steps)
    return axes


def plot_cv_lars(
    x: LarsValidation, se: bool = True, *, ax: Axes | None = None, **options: Any
) -> Axes:
    """The error at each place on the path, with its standard error if `se`."""
    style, axes = Style(options, (*FRAME, *MARKS), plot_cv_lars, type="b"), one_axes(ax)
    if flag("se", se):
        _error_bars(axes, x.index, x.cv, x.cv_error, "black")
    draw_marks(axes, x.index, x.cv, slice(None), style)
    name = "Fraction of final L1 norm" if x.mode == "fraction" else "Number of steps"
    style.frame(axes, None, name, "Cross-Validated MSE")
    return axes


def _log_lambda(lambdas: Floats, sign: int) -> tuple[Floats, str]:
    if sign not in (1, -1):
        raise ArgumentError(f"sign_lambda must be 1 or -1, not {sign!r}.")
    logs = sign * np.log(np.where(lambdas > 0, lambdas, np.nan))
    return logs, "Log(λ)" if sign > 0 else "−Log(λ)"


def _span(axes: Axes) -> float:
    return float(np.ptp(axes.get_xlim()))


def _apart(places: Floats, gap: float) -> np.ndarray:
    """The positions of those places that have room for a label."""
    kept: list[int] = []
    for j in np.argsort(places, kind="stable"):
        if not kept or places[j] - places[kept[-1]] >= gap:
            kept.append(j)
    return np.array(kept)


def _on_top(axes: Axes, places: Floats, labels: Iterable[object]) -> None:
    set_ticks(axes.secondary_xaxis("top"), "x", places, labels)


def _error_bars(axes: Axes, x: Floats, y: Floats, errors: Floats, colour: str) -> None:
    axes.errorbar(x, y, errors, fmt="none", ecolor=colour, elinewidth=0.8, capsize=2, zorder=0)
