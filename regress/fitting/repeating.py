"""A model's call made again: which data and variables it then has."""

from collections import ChainMap
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from regress.base.conversion import as_value, is_polars, is_vector
from regress.base.values import Factor, kind_of
from regress.design.formulas import Formula
from regress.design.table import Table
from regress.errors import DataError, RegressError
from regress.fitting.call import BY_ROW, LEFT_OUT, ModelCall
from regress.fitting.partitioned.passes import is_dask
from regress.fitting.reading import same_values
from regress.language.evaluator import is_variable
from regress.language.refit_scope import refit_variables
from regress.language.scope import OutOfReach, caller_variables
from regress.language.syntax import Symbol

if TYPE_CHECKING:
    from regress.fitting.model import Model

_NOT_COPIED = OutOfReach("was used by the fit, but is not kept in a copy of the model")
_MAYBE_A_COLUMN = OutOfReach(
    "may be a column that this copy of the model left out, in which case pass data= to update()"
)


def repeated_call(
    model: "Model",
    formula: Formula | None,
    env: Mapping[str, Any] | None = None,
    has_new_data: bool = False,
) -> ModelCall:
    """The model's call, with another formula if given. New names come from the caller.

    If the data's name now holds the same rows with more columns, that is the data.
    """
    call = model.call
    is_sealed = call.is_sealed or env is not None
    if not has_new_data and (wider := _wider_data(call)) is not None:
        call, has_new_data = replace(call, arguments={**call.arguments, "data": wider}), True
    if is_sealed:
        scopes = [
            {} if env is None else caller_variables(env),
            call.variables if call.is_sealed else {},
        ]
    elif call.is_copy:
        barred = dict.fromkeys(model.recipe.borrowed, _NOT_COPIED)
        if "data" in call.arguments and not has_new_data:
            names = (name for name, held in caller_variables().items() if is_variable(held))
            barred = dict.fromkeys(names, _MAYBE_A_COLUMN) | barred
        scopes = [call.variables, barred, caller_variables()]
    else:
        scopes = [refit_variables(call.variables)]
    return replace(
        call,
        formula=formula or call.formula,
        passed_formula=call.passed_formula if formula is None else None,
        variables=ChainMap(*scopes),  # type: ignore[arg-type]
        is_sealed=is_sealed,
        is_copy=call.is_copy and "data" in call.arguments and not has_new_data,
        lacks_rows=call.lacks_rows and not has_new_data,
        former_factors=call.former_factors | set(call.arguments.get("contrasts", ())),
    )


def check_names_still_hold(call: ModelCall, changed: Mapping[str, Any]) -> None:
    """Refuse a Call line that would name values which the refit does not use."""
    for argument in ("data", *BY_ROW):
        now = None if argument in changed else _now_named(call, argument)
        if now is not None and not _is_same(argument, call.arguments[argument], now):
            name = call.written[argument]
            raise DataError(
                f"{name} no longer holds what the model was fitted with, and either could be "
                f"meant. Say which, as in update(model, ..., {argument}={name})."
            )


def _now_named(call: ModelCall, argument: str) -> Any:
    """What the caller now holds under the argument's name, if that is some other data."""
    old = call.arguments.get(argument, LEFT_OUT)
    if old is LEFT_OUT or isinstance(old, str | int | float) or argument not in call.written:
        return None
    if call.lacks_rows or not isinstance(node := call.written[argument].node, Symbol):
        return None
    now = caller_variables().get(node.name)
    is_table = isinstance(now, pd.DataFrame | Mapping) or is_polars(now) or is_dask(now)
    is_data = is_table if argument == "data" else is_vector(now) and not is_table
    return now if is_data and now is not old else None


def _wider_data(call: ModelCall) -> Any:
    now = _now_named(call, "data")
    return now if now is not None and _is_same("data", call.arguments["data"], now) else None


def _is_same(argument: str, old: Any, now: Any) -> bool:
    """Whether `now` has the rows and values of `old`. Data may have further columns."""
    if is_dask(old) or is_dask(now):
        return False
    if isinstance(old, pd.DataFrame) and isinstance(now, pd.DataFrame):
        if not (old.index.equals(now.index) and old.columns.isin(now.columns).all()):
            return False
        # pandas overlooks the order of categories.
        if now[old.columns].equals(old):
            old = old.select_dtypes("category")
    try:
        if argument != "data":
            return same_values(as_value(now), as_value(old))
        before, after = Table(old), Table(now)
        return all(name in after and _is_same_column(after[name], before[name]) for name in before)
    except RegressError:
        return False


def _is_same_column(one: Any, other: Any) -> bool:
    """A factor whose levels were put in another order would give another fit."""
    coding = [(e.levels, e.ordered) if isinstance(e, Factor) else kind_of(e) for e in (one, other)]
    return coding[0] == coding[1] and same_values(one, other)
