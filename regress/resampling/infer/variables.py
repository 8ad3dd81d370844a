"""The variables of the formula, evaluated on many replicates at once."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from regress.base.registry import Reach
from regress.base.values import Floats, Value, as_numbers, length, take
from regress.design.table import Table
from regress.errors import DataError
from regress.language.evaluator import Evaluator, Learned, find_function
from regress.language.syntax import Call, Chain, Index, Member, Node, children, symbols
from regress.resampling.infer.draws import Batch
from regress.resampling.infer.steps import Specification

_FACTOR_MAKERS = ("factor", "as.factor", "ordered", "as.ordered", "relevel")


class Variables:
    """A specification's formula, applied to values taken from `pool`."""

    def __init__(self, specification: Specification, pool: pd.DataFrame) -> None:
        self.specification = specification
        self.columns = Table(pool)
        # If not, as with poly(x, 2) or x - mean(x), each replicate is evaluated on its own.
        self.go_by_row = all(map(_goes_by_row_or_level, specification.terms.variables))

    def of(self, batch: Batch) -> Iterator[tuple[int, dict[int, Value]]]:
        """Some of the replicates at a time: how many, and each variable with their rows joined."""
        terms = self.specification.terms
        for part in [batch] if self.go_by_row else batch.split(1):
            rows = part.count * part.rows
            columns = {
                name: take(value, part.rows_of(name)) for name, value in self.columns.items()
            }
            evaluator = Evaluator(columns, rows, self.specification.functions, Learned())
            values = dict(enumerate(map(evaluator.value, terms.variables)))
            for label, value in zip(terms.variable_labels, values.values(), strict=True):
                if length(value) != rows:
                    raise DataError(f"{label} must have a value for each of the {part.rows} rows.")
            yield part.count, values


def observed_variables(specification: Specification) -> dict[int, Value]:
    """Each variable of the formula, on the data itself."""
    variables = Variables(specification, specification.frame)
    return next(variables.of(Batch.unchanged(len(specification))))[1]


def response_numbers(specification: Specification) -> Floats:
    """A numeric response."""
    return np.array(as_numbers(Table(specification.frame)[specification.response]))


def _goes_by_row_or_level(node: Node) -> bool:
    """A factor's levels depend on all its rows, but they are matched by name afterwards."""
    if isinstance(node, Call) and node.function in _FACTOR_MAKERS:
        return _first_only(node, _goes_by_row_or_level)
    return _goes_by_row(node)


def _goes_by_row(node: Node) -> bool:
    """Whether each row of the result depends on that row of the data alone."""
    if isinstance(node, Index | Member) or (isinstance(node, Chain) and ":" in node.operators):
        return False
    if isinstance(node, Call):
        function = find_function(node.function)
        if function and function.reach is Reach.FIRST:
            return _first_only(node, _goes_by_row)
        if not function or function.reach is not Reach.ROW:
            return False
    if isinstance(node, Chain) and any(operator.startswith("%") for operator in node.operators):
        return not any(map(symbols, node.operands[1:])) and _goes_by_row(node.operands[0])
    return all(map(_goes_by_row, children(node)))


def _first_only(call: Call, test: Callable[[Node], bool]) -> bool:
    """Whether the first argument passes the test, and the others are constants."""
    arguments = children(call)
    return all(map(test, arguments[:1])) and not any(map(symbols, arguments[1:]))
