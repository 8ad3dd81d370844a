"""A model fitted again with changes."""

from collections.abc import Mapping
from typing import Any, TypeVar

from regress.design.formulas import Formula, as_formula
from regress.design.terms import updated_formula
from regress.dispatch import checked_model, refuse_unknown_keywords, verb
from regress.errors import ArgumentError
from regress.fitting.model import Model
from regress.fitting.repeating import check_names_still_hold, repeated_call

Updated = TypeVar("Updated", bound=Model | Formula)


@verb
def update(
    object: Updated,
    formula: Any = None,
    *,
    env: Mapping[str, Any] | None = None,
    **changes: Any,
) -> Updated:
    """Fit a model again with a changed formula or arguments (R's ``update``).

    The data is the frame that the model was given, as that frame is now. If its name has since
    been given to the same rows with more columns, those are used; if to other rows or values,
    `data` must say which is meant.

    Parameters
    ----------
    object : model or Formula
    formula : str, optional
        A ``.`` on either side stands for that side of the old formula.
    env : dict, optional
        As in `lm`.
    **changes
        Any arguments of the function that fitted the model. None takes one away.

    Returns
    -------
    model or Formula

    Examples
    --------
    >>> formula(update(lm("Volume ~ .", data("trees")), "log(.) ~ . - Height"))
    log(Volume) ~ Girth
    """
    if isinstance(formula, str) and "~" not in formula:
        raise ArgumentError(f'the formula has no ~. Write it as ". ~ . {formula}".')
    if isinstance(object, Formula | str):
        if changes or env is not None:
            raise ArgumentError("a formula is updated by another formula alone.")
        return updated_formula(as_formula(object), as_formula(formula))  # type: ignore[return-value]
    model = checked_model(object, "update", Model)
    refuse_unknown_keywords(
        model.call.function, changes, f"update() of {model.call.function.__name__}()"
    )
    new = None if formula is None else model.changed_formula(as_formula(formula))
    check_names_still_hold(model.call, changes)
    call = repeated_call(model, new, env, has_new_data="data" in changes)
    return model.fit_call(call.with_arguments(update, changes))  # type: ignore[return-value]
