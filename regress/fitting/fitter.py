"""From a call to a fit: formula, terms, frame, design, triangle, solution."""

from collections import ChainMap
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from regress.design.formulas import Formula
from regress.design.frame import build_frame, check_usable
from regress.design.recipe import Recipe
from regress.design.spec import learn_design, shapes_of
from regress.design.table import Table
from regress.design.terms import terms_of
from regress.errors import DataError, FormulaError, listing
from regress.fitting.call import ModelCall
from regress.fitting.fit import LinearFit
from regress.fitting.observations import Observations, check_response
from regress.fitting.partitioned.passes import is_dask
from regress.language.scope import caller_variables, kept_variables
from regress.numerics.refinement import needs_refinement, refine
from regress.numerics.triangle import solve

if TYPE_CHECKING:
    from regress.fitting.partitioned.source import Partitions

Fit = TypeVar("Fit", bound=LinearFit)


def fit_call(call: ModelCall, kind: type[Fit]) -> Fit:
    """Fit the model that `call` describes, as an instance of `kind`."""
    if call.formula.response is None:
        raise FormulaError(
            f'the formula has no response; write one before the ~: "y {call.formula}".'
        )
    if is_dask(call.arguments.get("data")):
        from regress.fitting.partitioned.source import observe_partitions

        return fit_rows(call, *observe_partitions(call), kind)
    return fit_rows(call, *observe(call), kind)


def fit_rows(
    call: ModelCall, source: "Observations | Partitions", recipe: Recipe, kind: type[Fit]
) -> Fit:
    """Fit rows that are already evaluated."""
    if not source.count:
        raise DataError("no usable rows: all the weights are zero.")
    triangle = source.triangle()
    # Sums of squares must not overflow either.
    if not np.abs(triangle).max() < 1e150:
        raise DataError("the numbers are too large to compute with; rescale the variables.")
    design = source.design
    solution = solve(triangle, design.width, source.count, call.tolerance)
    if solution.rank < design.width and not call.arguments.get("singular_ok", True):
        aliased = (name for j, name in enumerate(design.names) if j not in solution.kept)
        raise DataError(
            f"singular fit: {listing(aliased)} can be written in terms of earlier columns, "
            "and singular_ok is False."
        )
    if needs_refinement(solution):
        solution = refine(solution, partial(source.misfit, solution), solution.rank == source.count)
    if not call.is_sealed:
        call = replace(call, variables=kept_variables(call.variables, recipe.borrowed))
    return kind(call, design, recipe, source, triangle, solution)


def observe(call: ModelCall) -> tuple[Observations, Recipe]:
    """The rows and the design that `call` describes, before any solving."""
    data = call.arguments.get("data")
    table = None if data is None else Table(data)
    terms = terms_of(call.formula, table)
    frame, recipe = build_frame(terms, table, call.extras, call.variables)
    check_usable(frame)
    check_response(frame.variables[0], terms.variable_labels[0])
    design = learn_design(terms, shapes_of(frame), frame.rows.count, call.contrasts_for(terms))
    return Observations(design, frame), recipe


def repeated_call(
    model: LinearFit, formula: Formula, env: Mapping[str, Any] | None = None
) -> ModelCall:
    """The model's call with another formula. Names that it did not need come from the caller."""
    call = model.call
    scopes: list[Any] = [] if env is None else [caller_variables(env)]
    if env is None or call.is_sealed:
        scopes.append(call.variables)
    is_sealed = call.is_sealed or env is not None
    if not is_sealed:
        scopes.append(caller_variables())
    former = call.former_factors | set(call.arguments.get("contrasts", ()))
    variables = ChainMap(*scopes)
    return replace(
        call, formula=formula, variables=variables, is_sealed=is_sealed, former_factors=former
    )


def fit_formula(function: Callable[..., Any], formula: Any, **arguments: Any) -> LinearFit:
    """A fit for a test or search that takes a formula and data in place of a model."""
    return fit_call(ModelCall.record(function, formula, caller_variables(), **arguments), LinearFit)
