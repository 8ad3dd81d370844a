"""modelsummary's ``vcov``: a kind of standard error for each column."""

from collections.abc import Mapping
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from regress.arguments import numbers
from regress.base.values import Floats
from regress.design.formulas import Formula
from regress.diagnostics.vcov_cl import vcovCL
from regress.diagnostics.vcov_hac import NeweyWest, vcovHAC
from regress.diagnostics.vcov_hc import vcovHC
from regress.errors import ArgumentError, choose, listing
from regress.fitting.model import Model
from regress.inference.covariances import supplied_covariance

_PLAIN = {"iid": "IID", "classical": "Classical", "constant": "Constant"}
_HETEROSKEDASTIC = {
    **{name: name for name in ("HC0", "HC1", "HC2", "HC3", "HC4", "HC4m", "HC5")},
    "robust": "HC3",
    "stata": "HC1",
    "HC": "HC3",
}
_SERIAL = {"HAC": ("HAC", vcovHAC), "NeweyWest": ("Newey-West", NeweyWest)}
_NAMES = {name.casefold(): name for name in (*_PLAIN, *_HETEROSKEDASTIC, *_SERIAL)}


class Errors(NamedTuple):
    """The covariance of the kept coefficients, or None for the model's own, and its label.

    As in R, only the plain and the heteroskedastic kinds `give_f`, the overall test.
    """

    label: str | None = None
    covariance: Floats | None = None
    give_f: bool = True


def listed_kinds(vcov: Any) -> list[tuple[str | None, Any]]:
    """Each kind that `vcov` holds, with the label that it was given."""
    if isinstance(vcov, Mapping) and not _is_vector(vcov):
        return [(str(name), each) for name, each in vcov.items()]
    is_text = isinstance(vcov, np.ndarray) and vcov.dtype.kind in "UO" and vcov.ndim == 1
    return [
        (None, each) for each in (vcov if is_text or isinstance(vcov, list | tuple) else [vcov])
    ]


def errors_of(model: Any, kind: Any, label: str | None) -> Errors:
    """The errors of this kind for one model."""
    if kind is None:
        return Errors(label)
    if not isinstance(model, Model):
        raise ArgumentError(f"vcov needs a model, not a value of type {type(model).__name__}.")
    errors = _errors(model, kind)
    return errors if label is None else Errors(label, errors.covariance, give_f=False)


def _errors(model: Model, kind: Any) -> Errors:
    if isinstance(kind, Formula) or (isinstance(kind, str) and "~" in kind):
        matrix = supplied_covariance(model, vcovCL(model, kind))[0]  # type: ignore[arg-type]
        clusters = " & ".join(each.strip() for each in str(kind).partition("~")[2].split("+"))
        return Errors(f"by: {clusters}", matrix, give_f=False)
    if isinstance(kind, str):
        return _named(
            model, _NAMES.get(kind.casefold()) or choose("vcov", kind, [*_NAMES.values()])
        )
    if _is_vector(kind):
        if missing := [name for name in model.kept_names if name not in kind]:
            raise ArgumentError(f"vcov has no standard error for {listing(missing)}.")
        kind = np.diag(numbers("vcov", [kind[name] for name in model.kept_names]) ** 2)
    return Errors("Custom", supplied_covariance(model, kind)[0], give_f=False)


def _named(model: Any, name: str) -> Errors:
    if name in _PLAIN:
        return Errors(_PLAIN[name])
    if name in _SERIAL:
        label, estimator = _SERIAL[name]
        return Errors(label, supplied_covariance(model, estimator)[0], give_f=False)
    matrix = supplied_covariance(model, vcovHC(model, _HETEROSKEDASTIC[name]))[0]
    return Errors(name if name == "HC" else _HETEROSKEDASTIC[name], matrix)


def _is_vector(kind: Any) -> bool:
    """Whether these are standard errors, by name."""
    is_numbers = isinstance(kind, Mapping) and all(isinstance(v, Real) for v in kind.values())
    return is_numbers or isinstance(kind, pd.Series)
