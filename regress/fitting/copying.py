"""What a pickled or copied model keeps: the columns, rows and variables that it uses."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.base.conversion import as_value, to_python
from regress.base.values import Dates, LongIntegers, Value, as_text, length, take
from regress.design.frame import ModelFrame
from regress.design.storing import parts_read
from regress.fitting.call import BY_ROW, LEFT_OUT, ModelCall, holds_rows
from regress.fitting.observations import Observations
from regress.language.deparser import deparse
from regress.language.parser import parse
from regress.language.syntax import Node, symbols, walk

if TYPE_CHECKING:
    from regress.fitting.model import Model


def stored_state(model: "Model") -> dict[str, Any]:
    """The model's fields, with nothing else of the user's."""
    state = {name: vars(model)[name] for name in model.__dataclass_fields__ if name in vars(model)}
    call, source = model.call, model.source
    if not isinstance(source, Observations):
        variables = dict(model.recipe.constants)
        return state | {"call": replace(call.without_data(), variables=variables, is_copy=True)}

    terms = model.terms
    claimed = set(map(deparse, model.reading(call).claimed))
    needed = {0, *terms.predictors, *terms.offsets}
    needed |= {i for i, label in enumerate(terms.variable_labels) if label in claimed}
    nodes = [terms.variables[i] for i in needed]
    given = (call.arguments.get(name) for name in BY_ROW)
    nodes += [parse(each) for each in given if isinstance(each, str)]

    frame = source.frame.reduced(needed, {name for node in nodes for name in symbols(node)})
    rows = Observations(source.design, frame, source.reader)
    rows.count = source.count
    arguments = _arguments(call, source.frame, frame)
    variables = _variables(model, frame, nodes)
    call = replace(
        call,
        arguments=arguments,
        variables=variables,
        is_copy=True,
        lacks_rows=call.lacks_rows or source.frame.rows.chosen is not None,
    )
    return state | {"call": call, "source": rows}


def _arguments(call: ModelCall, whole: ModelFrame, kept: ModelFrame) -> dict[str, Any]:
    arguments = dict(call.arguments)
    if "data" in arguments:
        columns = {name: _column(value) for name, value in (kept.columns or {}).items()}
        index = kept.rows.index
        is_flat = all(each.ndim == 1 and len(each) == len(index) for each in columns.values())
        arguments["data"] = pd.DataFrame(columns, index) if is_flat else columns
    chosen = whole.rows.chosen
    for name in BY_ROW:
        if chosen is not None and name in arguments and holds_rows(arguments[name]):
            values = as_value(arguments[name], name)
            is_cut = name != "subset" and length(values) == len(whole.rows.index)
            arguments[name] = to_python(take(values, chosen)) if is_cut else LEFT_OUT
    return arguments


def _variables(model: "Model", frame: ModelFrame, nodes: list[Node]) -> dict[str, Any]:
    """The caller's values as they were at the fit. A frame stays only as its columns ``d$x``."""
    known = {**model.call.variables, **model.recipe.constants}
    borrowed = {name: known[name] for name in model.recipe.borrowed if name in known}
    variables = {}
    for name, held in parts_read(borrowed, (e for node in nodes for e in walk(node))).items():
        if name in frame.vectors:
            variables[name] = _column(frame.vectors[name])
        elif isinstance(held, pd.DataFrame | dict):
            if "subset" not in model.call.arguments and held is not borrowed[name]:
                variables[name] = held
        elif name in model.recipe.constants and not hasattr(type(held), "fit_call"):
            variables[name] = held
    return variables


def _column(value: Value) -> Any:
    """`value` in a form that is read as the same value again."""
    if isinstance(value, Dates) and value.zone is not None:
        universal = replace(value, zone=None).on_the_clock().tz_localize("UTC")
        return universal.tz_convert(value.zone).array
    if isinstance(value, LongIntegers) and value.labels:
        text = as_text(value)
        return text.lookup(np.array(list(map(int, text.levels)), object), None)
    return to_python(value)
