"""A model fitted again with changes."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, TypeVar

from regress.design.formulas import Formula, as_formula
from regress.design.terms import updated_formula
from regress.errors import ArgumentError
from regress.fitting.fit import LinearFit, checked_fit
from regress.fitting.fitter import fit_call, repeated_call

Updated = TypeVar("Updated", bound=LinearFit | Formula)


class _Default(Enum):
    UNCHANGED = "unchanged"

    def __repr__(self) -> str:
        return self.value


_SAME: Any = _Default.UNCHANGED


def update(
    object: Updated,
    formula: Any = None,
    *,
    data: Any = _SAME,
    subset: Any = _SAME,
    weights: Any = _SAME,
    na_action: str | None = _SAME,
    singular_ok: bool = _SAME,
    contrasts: Mapping[str, Any] | None = _SAME,
    offset: Any = _SAME,
    tol: float | None = _SAME,
    env: Mapping[str, Any] | None = None,
) -> Updated:
    """Fit a model again with a changed formula or arguments (R's ``update``).

    The data is the frame that the model was given, as that frame is now.

    Parameters
    ----------
    object : model or Formula
    formula : str, optional
        A ``.`` on either side stands for that side of the old formula.
    data, subset, weights, na_action, singular_ok, contrasts, offset, tol, env
        As in `lm`. None takes an argument away.

    Returns
    -------
    model or Formula

    Examples
    --------
    >>> formula(update(lm("Volume ~ .", data("trees")), "log(.) ~ . - Height"))
    log(Volume) ~ Girth
    """
    given = {
        "data": data,
        "subset": subset,
        "weights": weights,
        "na_action": na_action,
        "singular_ok": singular_ok,
        "contrasts": contrasts,
        "offset": offset,
        "tol": tol,
    }
    if isinstance(formula, str) and "~" not in formula:
        raise ArgumentError(f'the formula has no ~. Write it as ". ~ . {formula}".')
    changes = {name: value for name, value in given.items() if value is not _SAME}
    if isinstance(object, Formula | str):
        if changes or env is not None:
            raise ArgumentError("a formula is updated by another formula alone.")
        return updated_formula(as_formula(object), as_formula(formula))  # type: ignore[return-value]
    model = checked_fit(object, "update", several_responses=True)
    new = model.call.formula
    if formula is not None:
        new = updated_formula(model.terms.formula, as_formula(formula))
    call = repeated_call(model, new, env).with_arguments(update, changes)
    return fit_call(call, type(model))  # type: ignore[return-value]
