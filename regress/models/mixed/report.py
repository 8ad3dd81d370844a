"""What a mixed model reports in `modelsummary`: its variances, and the shares that they explain."""

import math
from functools import cache, partial

import numpy as np

from regress.models.mixed.model import MixedModel
from regress.models.mixed.variances import Component
from regress.tables.modelsummary.report import Report, shared_report


def report(x: MixedModel) -> Report:
    """As in R, the tests are on the residual degrees of freedom."""
    measures, shares = shared_report(x).measures, cache(partial(_shares, x))
    del measures["logLik"]
    for place, name in enumerate(("r2.marginal", "r2.conditional", "icc")):
        measures[name] = partial(lambda place: shares()[place], place)
    components = x.VarCorr().components()
    return Report(x.residual_df, measures, spreads={_label(c): c.sdcor for c in components})


def _label(component: Component) -> str:
    if not component.effects:
        return "SD (Observations)"
    effects = "~".join(name.replace("(Intercept)", "Intercept") for name in component.effects)
    # A second term of one group is numbered in VarCorr, and not here.
    stem, _, number = component.group.rpartition(".")
    group = stem if stem and number.isdigit() and "(Intercept)" not in component.effects else None
    kind = "Cor" if len(component.effects) > 1 else "SD"
    return f"{kind} ({effects} {(group or component.group).replace(':', '')})"


def _shares(model: MixedModel) -> tuple[float, float, float]:
    """Nakagawa and Schielzeth's two R², with Johnson's (2014) mean for slopes, and the ICC."""
    setup, residual = model.setup, model.sigma() ** 2
    fixed = float(np.var(setup.x @ model.coefficient_matrix[model.kept, 0], ddof=1))
    loadings = setup.z @ model.point.scaling
    random = residual * float(np.square(loadings.data).sum()) / len(setup.x)
    total = fixed + random + residual
    if random < 1e-8 * residual:
        return fixed / total, math.nan, math.nan
    return fixed / total, (fixed + random) / total, random / (random + residual)
