"""``confint`` of a mixed model: by the profile likelihood, Wald's method or the bootstrap."""

from typing import Any

import numpy as np

from regress.arguments import checked_count, checked_level, flag
from regress.base.values import Floats
from regress.distributions import qnorm
from regress.errors import ArgumentError, choose
from regress.inference.confint import percent_labels, picked, standard_errors
from regress.models.mixed.model import MixedModel
from regress.progress import with_progress
from regress.results.labelled import NamedMatrix


def confint(
    object: MixedModel,
    parm: Any = None,
    level: float = 0.95,
    method: str = "profile",
    *,
    nsim: int | None = None,
    boot_type: str | None = None,
    oldNames: bool | None = None,
    signames: bool = True,
) -> NamedMatrix:
    """Intervals for the standard deviations, the correlations, σ and the fixed effects.

    `parm` may also be "theta_" for all the variance parameters, or "beta_" for the fixed effects.
    """
    model, tail = object, (1 - checked_level("level", level)) / 2
    method, cutoff = choose("method", method, ("profile", "Wald", "boot")), -float(qnorm(tail))
    if method != "boot" and (nsim is not None or boot_type is not None):
        raise ArgumentError('nsim and boot_type go with method="boot".')
    is_numbered = flag("signames", signames) if oldNames is None else flag("oldNames", oldNames)
    names = _variance_names(model, is_numbered)
    first, names = len(names), [*names, *model.kept_names]
    if isinstance(parm, str) and parm in ("theta_", "beta_"):
        chosen = np.arange(first) if parm == "theta_" else np.arange(first, len(names))
    else:
        chosen = picked(parm, names)
    if method == "profile":
        from regress.models.mixed.profile import profile_ends

        numbers = with_progress(chosen.tolist(), "profiling")
        ends = np.reshape([profile_ends(model, each, cutoff) for each in numbers], (-1, 2))
    elif method == "Wald":
        errors = np.append(np.full(first, np.nan), standard_errors(model))
        ends = (_parameters(model)[:, None] + cutoff * errors[:, None] * [-1, 1])[chosen]
        ends[chosen < first] = np.nan
    else:
        count = checked_count("nsim", 500 if nsim is None else nsim, 2)
        kind = choose("boot_type", boot_type or "perc", ("perc", "basic", "norm"))
        ends = _bootstrapped(model, count, kind, tail)[chosen]
    return NamedMatrix(ends, [names[i] for i in chosen], percent_labels(level))


def _variance_names(model: MixedModel, is_numbered: bool) -> list[str]:
    groups = dict(zip(components := model.VarCorr(), (t.name for t in model.random), strict=True))
    names = [
        f".sig{number:02}"
        if is_numbered
        else f"{'sd' if len(effects) == 1 else 'cor'}_{'.'.join(effects[::-1])}|{groups[group]}"
        for number, (group, effects, _, _) in enumerate(list(components.components())[:-1], 1)
    ]
    return [*names, ".sigma" if is_numbered else "sigma"]


def _parameters(model: MixedModel) -> Floats:
    return np.array([*(each.sdcor for each in model.VarCorr().components()), *model.fixef()])


def _bootstrapped(model: MixedModel, count: int, kind: str, tail: float) -> Floats:
    """Intervals from fits to simulated responses (Davison and Hinkley 1997, section 5.2)."""
    responses = model.without_gaps(model.simulate(count)).to_numpy().T
    draws = np.array(
        [_parameters(model.with_response(each)) for each in with_progress(responses, "bootstrap")]
    ).T
    ends = np.full((len(draws), 2), np.nan)
    for row, (estimate, values) in enumerate(zip(_parameters(model), draws, strict=True)):
        # A correlation has no value where a variance is zero.
        if len(values := np.sort(values[np.isfinite(values)])) < 2:
            continue
        cuts = qnorm([tail, 1 - tail])
        if kind == "norm":
            ends[row] = 2 * estimate - values.mean() + values.std(ddof=1) * cuts
        else:
            ends[row] = np.interp(
                cuts, qnorm(np.arange(1, len(values) + 1) / (len(values) + 1)), values
            )
            ends[row] = ends[row] if kind == "perc" else 2 * estimate - ends[row, ::-1]
    return ends
