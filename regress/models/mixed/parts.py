"""``getME``."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from regress.dispatch import verb
from regress.errors import choose
from regress.models.mixed.effects import modes
from regress.models.mixed.model import MixedModel
from regress.results.display import NamedList
from regress.results.labelled import NamedVector


@verb
def getME(object: MixedModel, name: str) -> Any:
    """A part of the fit, in lme4's order and units (lme4's ``getME``).

    Parameters
    ----------
    object : MixedModel
    name : str
        "X", "y", "mu", "beta", "fixef", "b", "u", "theta", "sigma", "flist", "cnms", "n", "p",
        "q" or "is_REML"; or "Z", "Zt", "Lambda" or "Lambdat", which are scipy's sparse arrays.

    Examples
    --------
    >>> getME(lmer("bright ~ (1 | operator)", data("pulp")), "theta").round(4)
    operator.(Intercept)
                  0.8005
    """
    model, terms = object, object.random

    def z() -> Any:
        return sparse.hstack([term.columns(term.values, term.codes) for term in terms], "csr")

    def scaling() -> Any:
        pairs = zip(terms, model.lowers, strict=True)
        return sparse.csr_array(
            sparse.block_diag([sparse.kron(sparse.identity(t.count), lower) for t, lower in pairs])
        )

    def spherical() -> Any:
        pairs = zip(modes(model), model.lowers, strict=True)
        return np.concatenate([b @ np.linalg.pinv(lower).T for b, lower in pairs], axis=None)

    makers: dict[str, Callable[[], Any]] = {
        "X": lambda: model.model_matrix().iloc[:, model.kept],
        "Z": z,
        "Zt": lambda: z().T,
        "y": lambda: model.setup.rows.response()[:, 0].copy(),
        "mu": model.means.copy,
        "beta": lambda: np.array(model.fixef()),
        "fixef": model.fixef,
        "b": lambda: np.concatenate(modes(model), axis=None),
        "u": spherical,
        "theta": lambda: _theta(model),
        "Lambda": scaling,
        "Lambdat": lambda: scaling().T,
        "sigma": model.sigma,
        "flist": lambda: NamedList(
            {
                t.name: pd.Categorical(np.take(t.levels, t.codes), pd.unique(np.array(t.levels)))
                for t in terms
            }
        ),
        "cnms": lambda: NamedList(
            {name: list(each.index) for name, each in model.VarCorr().items()}
        ),
        "n": model.nobs,
        "p": lambda: model.rank,
        "q": lambda: model.setup.layout.size,
        "is_REML": lambda: model.is_reml,
    }
    return makers[choose("name", name, list(makers))]()


def _theta(model: MixedModel) -> NamedVector:
    layout, names = model.setup.layout, []
    for t, i, j in layout.entries:
        term = model.random[t]
        names.append(".".join([term.name, *(term.design.names[k] for k in dict.fromkeys((i, j)))]))
    return NamedVector(layout.packed(model.lowers), names)
