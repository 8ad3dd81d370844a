"""Whether some estimates are infinite, because the predictors separate the responses.

The likelihood then rises for ever along one direction (Albert and Anderson 1984), and each late
step of the scoring goes along it: it moves only rows at a limit, and each towards its own.
"""

import numpy as np

from regress.base.values import Floats
from regress.fitting.observations import Observations
from regress.models.generalized.scoring import Scored, Scoring
from regress.numerics.triangle import column_norms

# Beside the largest move, a smaller one is what is left of the convergence of the rest.
_NEGLIGIBLE = 1e-3


def separating_terms(scoring: Scoring, scored: Scored) -> list[str]:
    """The terms whose estimates grow without end, or the intercept if it alone does."""
    new, old = scored.point.coefficients, scored.before.coefficients
    distribution, design = scoring.passes.distribution, scoring.source.design
    if new is None or old is None or scored.boundary or distribution.limits[0] != 0:
        return []
    step = new - old
    if not (np.abs(step) > _NEGLIGIBLE * np.abs(new)).any():
        return []
    right, wrong = scoring.total(_moves, step, distribution.limits[1], combine=np.maximum)
    if right < 0.01 or wrong > _NEGLIGIBLE * right:
        return []
    sizes = np.abs(step) * column_norms(scored.first_triangle[:, :-1])
    terms = {design.assign[j] for j in np.flatnonzero(sizes > _NEGLIGIBLE * sizes.max())}
    return [design.terms.labels[term - 1] for term in sorted(terms) if term] or ["(Intercept)"]


def _moves(step: Floats, highest: float, rows: Observations, stripe: slice) -> Floats:
    """The largest move of a row towards its limit, and the largest of any other kind."""
    y, moves = rows.column(stripe), rows.product(step, stripe)
    sizes = np.abs(moves) if rows.weights is None else np.abs(moves) * (rows.weights[stripe] > 0)
    is_right = np.where(moves < 0, y == 0, y == highest)
    return np.array([sizes[is_right].max(initial=0), sizes[~is_right].max(initial=0)])
