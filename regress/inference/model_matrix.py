"""The matrices behind a model: its frame, X, the coding of a factor, and diagonals."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from regress.base.conversion import as_value
from regress.base.factors import as_factor
from regress.base.limits import MAX_COLUMNS
from regress.base.values import Coded, Logical, as_text
from regress.design.blocks import DesignRows
from regress.design.contrasts import Choice, contrast_matrix
from regress.design.formulas import as_formula
from regress.design.frame import Extras, ModelFrame, build_frame, check_usable, new_frame
from regress.design.spec import Design, learn_design, shapes_of, variable_name
from regress.design.table import Table
from regress.design.terms import terms_of
from regress.dispatch import verb
from regress.errors import ArgumentError
from regress.fitting.model import Model
from regress.language.scope import caller_variables
from regress.printing.layout import column_positions, row_positions
from regress.results.labelled import AnnotatedMatrix, NamedMatrix
from regress.settings import settings


def frame_from(
    formula: Any, data: Any, extras: Extras, env: Mapping[str, Any] | None = None
) -> ModelFrame:
    """The variables of a formula, for any verb that takes a formula and data."""
    parsed, table = as_formula(formula), None if data is None else Table(data)
    frame = build_frame(terms_of(parsed, table), table, extras, caller_variables(env))[0]
    check_usable(frame)
    return frame


def _own_rows(model: Model, verb: str, *arguments: object) -> DesignRows:
    if any(each is not None for each in arguments):
        raise ArgumentError(f"{verb}() of a model takes no other arguments; pass formula(model).")
    return model.observations(verb).design_rows


@verb
def model_frame(
    formula: Any, data: Any = None, subset: Any = None, *, env: Mapping[str, Any] | None = None
) -> pd.DataFrame:
    """The variables of a model, on the rows that it uses (R's ``model.frame``).

    Parameters
    ----------
    formula : model or str
    data, subset, env
        With a formula, as in `lm`.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> show(model_frame("dist ~ log(speed)", data("cars")).head(2))
      dist log(speed)
    1    2   1.386294
    2   10   1.386294
    """
    if isinstance(formula, Model):
        return _own_rows(formula, "model_frame", data, subset, env).frame.to_pandas()
    return frame_from(formula, data, Extras(subset), env).to_pandas()


@verb
def model_matrix(
    object: Any,
    data: Any = None,
    contrasts_arg: Mapping[str, Any] | None = None,
    *,
    env: Mapping[str, Any] | None = None,
) -> AnnotatedMatrix:
    """The matrix X, without the rows that have missing values (R's ``model.matrix``).

    Parameters
    ----------
    object : model or str
        A formula may be one-sided.
    data, env
        With a formula, as in `lm`. With a model, `data` gives new rows, and a gap gives NA.
    contrasts_arg : dict, optional
        As `contrasts` in `lm`.

    Returns
    -------
    NamedMatrix
        Its ``attributes["assign"]`` gives each column's term.

    Examples
    --------
    >>> model_matrix("~ supp * dose", data("ToothGrowth")).head(2)
      (Intercept) suppVC dose suppVC:dose
    1           1      1  0.5         0.5
    2           1      1  0.5         0.5
    """
    if isinstance(object, Model) and data is not None and (contrasts_arg, env) == (None, None):
        rows = DesignRows(object.design, new_frame(object.recipe, data))
    elif isinstance(object, Model):
        rows = _own_rows(object, "model_matrix", contrasts_arg, env)
    else:
        frame = frame_from(object, data, Extras(), env)
        design = learn_design(frame.terms, shapes_of(frame), frame.rows.count, contrasts_arg)
        rows = DesignRows(design, frame)
    names = list(rows.design.names)
    matrix = AnnotatedMatrix(rows.matrix(), rows.frame.rows.labels, names, copy=False)
    matrix.attributes = {"assign": np.array(rows.design.assign, dtype=int)}
    if rows.design.contrasts:
        matrix.attributes["contrasts"] = contrasts_of(rows.design)
    return matrix


def contrasts(x: Any) -> NamedMatrix:
    """How a model would code a factor, under the options in force (R's ``contrasts``).

    To choose another coding, use `set_contrasts`, or pass ``contrasts=`` to `lm`.

    Parameters
    ----------
    x : array-like
        A factor, text or a logical vector.

    Returns
    -------
    NamedMatrix
        One row for each level.

    Examples
    --------
    >>> contrasts(data("Carseats")["ShelveLoc"])
           Good Medium
    Bad       0      0
    Good      1      0
    Medium    0      1
    """
    value = as_value(x, "x")
    if not isinstance(value, Coded | Logical):
        raise ArgumentError("contrasts apply only to factors; make one with factor(x).")
    factor = as_factor(as_text(value) if isinstance(value, Logical) else value)[0]
    if not 2 <= len(factor.levels) <= MAX_COLUMNS:
        raise ArgumentError(
            f"contrasts need 2 to {MAX_COLUMNS:,} levels, not {len(factor.levels)}."
        )
    own = factor.contrasts
    choice = own if isinstance(own, Choice) else Choice(settings.contrasts[factor.ordered])
    coding = _coding_matrix(choice, factor.levels, "x")
    if choice.coding == "contr.poly":
        coding.index = row_positions(len(coding))  # As in R, polynomial rows have no names.
    return coding


def _coding_matrix(choice: Choice, levels: tuple[str, ...], name: str) -> NamedMatrix:
    matrix = contrast_matrix(choice, levels, name)
    columns = matrix.names or column_positions(matrix.values.shape[1])
    return NamedMatrix(matrix.values, list(levels), list(columns), copy=True)


def contrasts_of(design: Design) -> dict[str, Any]:
    """The coding of each factor: R's name for it, or its matrix."""
    codings: dict[str, Any] = {}
    for number, choice in design.contrasts.items():
        name, levels = variable_name(design.terms, number), design.levels[number]
        if isinstance(choice.coding, str) and choice.count is None:
            codings[name] = choice.coding
        else:
            codings[name] = _coding_matrix(choice, levels, name)
    return codings
