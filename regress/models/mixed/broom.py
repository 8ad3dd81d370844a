"""The tables of broom.mixed for a linear mixed model."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_level, flag
from regress.distributions import qnorm
from regress.errors import ArgumentError, choose
from regress.models.mixed.effects import stacked
from regress.models.mixed.model import MixedModel
from regress.tables.augment import new_rows, with_fit, with_predictions
from regress.tables.glance import likelihood_columns, one_row
from regress.tables.tidy import numbered

_EFFECTS = ("fixed", "ran_pars", "ran_vals", "ran_coefs")
_ORDER = ("effect", "group", "level", "term", "estimate", "std.error", "statistic")
_ENDS = ["conf.low", "conf.high"]


def tidy(
    x: MixedModel,
    effects: Any = ("ran_pars", "fixed"),
    scales: str | None = None,
    *,
    conf_int: bool = False,
    conf_level: float = 0.95,
    conf_method: str = "Wald",
) -> pd.DataFrame:
    """A row for each fixed effect, variance parameter, random effect or group's coefficient."""
    wanted = [choose("effects", each, _EFFECTS) for each in np.atleast_1d(effects).tolist()]
    is_squared = choose("scales", scales or "sdcor", ("sdcor", "vcov")) == "vcov"
    level, has_ends = checked_level("conf_level", conf_level), flag("conf_int", conf_int)
    method = choose("conf_method", conf_method, ("Wald", "profile", "boot"))
    if not wanted:
        raise ArgumentError(f"effects must name some of {_EFFECTS}.")
    if is_squared and has_ends and method != "Wald":
        raise ArgumentError('intervals are for standard deviations; leave scales="vcov" out.')
    makers: dict[str, Callable[[], pd.DataFrame]] = {
        "fixed": lambda: _fixed(x),
        "ran_pars": lambda: _parameters(x, is_squared),
        "ran_vals": lambda: _values(x, level if has_ends else None),
        "ran_coefs": lambda: stacked(x.coef(), "estimate"),
    }
    parts = {name: make().assign(effect=name) for name, make in makers.items() if name in wanted}
    if has_ends and (pairs := [name for name in _EFFECTS[1::-1] if name in parts]):
        parm = None if len(pairs) == 2 else "beta_" if "fixed" in parts else "theta_"
        ends = x.confint(parm, level, method).to_numpy()
        for name in pairs:
            parts[name][_ENDS], ends = np.split(ends, [len(parts[name])])
    table = pd.concat(
        each.rename(columns={"grpvar": "group", "grp": "level"}) for each in parts.values()
    )
    return numbered(table[[name for name in (*_ORDER, *_ENDS) if name in table]])


def _fixed(model: MixedModel) -> pd.DataFrame:
    table = pd.DataFrame(model.summary().coefficients.to_numpy(), columns=list(_ORDER[4:]))
    return table.assign(term=list(model.kept_names))


def _parameters(model: MixedModel, is_squared: bool) -> pd.DataFrame:
    prefixes = ("var", "cov") if is_squared else ("sd", "cor")
    rows = [
        (
            group,
            f"{prefixes[len(names) > 1]}__{'.'.join(names) or 'Observation'}",
            v if is_squared else s,
        )
        for group, names, v, s in model.VarCorr().components()
    ]
    return pd.DataFrame(rows, columns=["group", "term", "estimate"])


def _values(model: MixedModel, level: float | None) -> pd.DataFrame:
    effects = model.ranef()
    table = stacked(effects, "estimate")
    table["std.error"] = errors = stacked(effects.spreads, "sd")["sd"].to_numpy()
    if level is not None:
        table[_ENDS] = table[["estimate"]].to_numpy() + np.outer(
            errors, qnorm([(1 - level) / 2, (1 + level) / 2])
        )
    return table


def glance(x: MixedModel) -> pd.DataFrame:
    """σ and the likelihood."""
    row = {"nobs": x.nobs(), "sigma": x.sigma(), **likelihood_columns(x)}
    row |= {"REMLcrit" if x.is_reml else "deviance": x.criterion(), "df.residual": x.residual_df}
    return one_row(row)


def augment(x: MixedModel, data: Any = None, newdata: Any = None, **options: Any) -> pd.DataFrame:
    """The rows with their predictions; `options` are those of `predict`, for `newdata`."""
    if newdata is not None:
        frame = new_rows(data, newdata)
        parts = x.predict(frame, **options)
        both = parts.values() if options.get("se_fit") else [parts]
        return with_predictions(
            x, frame, dict(zip((".fitted", ".se.fit"), map(np.asarray, both), strict=False))
        )
    if options:
        raise ArgumentError(f"{next(iter(options))} goes with newdata.")
    weights, fitted = x.weights(), x.fitted()
    columns = {
        ".fitted": fitted,
        ".resid": x.residuals(),
        ".hat": x.hatvalues(),
        ".cooksd": x.cooks_distance(),
        ".fixed": x.predict(re_form="~0"),
        ".mu": fitted,
        ".offset": x.by_row(np.zeros(x.source.row_count) + x.setup.rows.offset()),
        ".sqrtXwt": np.sqrt(weights),
        ".sqrtrwt": np.sqrt(weights),
        ".weights": weights,
        ".wtres": x.residuals("pearson"),
    }
    return with_fit(x, data, columns)
