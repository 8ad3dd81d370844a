"""The frozen result of a fit, on which every verb works."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.base.conversion import to_python
from regress.base.values import Floats
from regress.design.recipe import Recipe
from regress.design.spec import Design
from regress.design.storing import can_pickle
from regress.design.terms import Terms
from regress.errors import ArgumentError
from regress.fitting.call import ModelCall
from regress.fitting.observations import Observations
from regress.numerics.triangle import Solution
from regress.printing.layout import column_positions
from regress.printing.numbers import NOT_A_NUMBER
from regress.results.labelled import NamedMatrix, NamedVector, label_index
from regress.results.records import Record

if TYPE_CHECKING:
    from regress.fitting.partitioned.source import Partitions


@dataclass(frozen=True, eq=False, repr=False)
class LinearFit(Record):
    """A least-squares fit. `triangle` is that of the weighted ``[X | response - offset]``."""

    call: ModelCall
    design: Design
    recipe: Recipe
    source: "Observations | Partitions"
    triangle: Floats
    solution: Solution
    # Further parts that a verb left on the model, as ``step`` leaves its path under "anova".
    attachments: Mapping[str, Any] = field(default_factory=dict)

    @property
    def terms(self) -> Terms:
        """The terms of the formula."""
        return self.design.terms

    @property
    def rank(self) -> int:
        """The number of coefficients that are not aliased."""
        return self.solution.rank

    @property
    def residual_df(self) -> int:
        """The residual degrees of freedom."""
        return int(self.source.count - self.rank)

    @property
    def residual_ss(self) -> float:
        """The weighted residual sum of squares (of the first response)."""
        return float(self.solution.residual_products[0, 0])

    @property
    def residual_variance(self) -> float:
        """The estimate of the error variance (of the first response)."""
        return self.residual_ss / self.residual_df if self.residual_df else NOT_A_NUMBER

    @property
    def kept_names(self) -> tuple[str, ...]:
        """The names of the coefficients that are not aliased."""
        names = self.design.names
        return names if self.rank == len(names) else tuple(names[j] for j in self.solution.kept)

    @property
    def has_several_responses(self) -> bool:
        """Whether the response is a matrix, as from ``cbind``."""
        return self.source.response_count > 1

    @property
    def response_labels(self) -> list[str]:
        """The column labels of a result with one column for each response."""
        return list(self.source.response_names or column_positions(self.source.response_count))

    @cached_property
    def residual_matrix(self) -> Floats:
        """The unweighted residuals of the rows used, one column for each response. Read-only."""
        residuals = self.observations("residuals").residuals(self.solution, not self.residual_df)
        residuals.flags.writeable = False
        return residuals

    def observations(self, verb: str) -> Observations:
        """The rows of the fit, for a verb that needs them in memory."""
        if not isinstance(self.source, Observations):
            raise ArgumentError(
                f"{verb}() needs the rows in memory, and this model was fitted to Dask data. "
                "Fit to data.compute(), or to a sample of it."
            )
        return self.source

    @property
    def is_partitioned(self) -> bool:
        """Whether the rows are in a Dask frame."""
        return not isinstance(self.source, Observations)

    def lazily(self, verb: Callable[..., Any], **options: Any) -> Any:
        """A per-row verb of a Dask fit, as a Dask Series or frame."""
        assert not isinstance(self.source, Observations)
        return self.source.lazily(partial(_on_part, self.without_rows(), partial(verb, **options)))

    def without_rows(self) -> "LinearFit":
        """A copy that is light enough to send to workers, and can predict new rows."""
        kept = {name: v for name, v in self.call.arguments.items() if isinstance(v, str)}
        kept.update({"weights": "weights"} if "weights" in self.call.arguments else {})
        call = ModelCall(self.call.function, self.call.formula, kept, is_sealed=True)
        rows = self.source.emptied()
        rows.count = self.source.count
        return LinearFit(call, self.design, self.recipe, rows, self.triangle, self.solution)

    def by_row(self, values: Floats, columns: list[str] | None = None) -> Any:
        """A value, or a row of `columns`, for each row used; under na.exclude, NA for the rest."""
        rows = self.observations("by_row").frame.rows
        if rows.is_complete is None or self.call.extras.na_action != "na.exclude":
            values, labels = np.array(values), rows.labels
        else:
            padded = np.full((len(rows.is_complete), *values.shape[1:]), np.nan)
            padded[rows.is_complete] = values
            values, labels = padded, rows.chosen_labels
        if columns is None:
            return NamedVector(values, labels, copy=False)
        return NamedMatrix(values, labels, columns, copy=False)

    def by_response(self, values: Floats) -> Any:
        """`by_row` for a matrix with a column for each response; one response gives a vector."""
        if self.has_several_responses:
            return self.by_row(values, self.response_labels)
        return self.by_row(values[:, 0])

    def with_aliased(self, values: Floats) -> Floats:
        """One value or row for each kept coefficient, spread out with NA for the aliased ones."""
        spread = np.full((self.design.width, *values.shape[1:]), np.nan)
        spread[self.solution.kept] = values
        return spread

    @property
    def coefficients(self) -> Any:
        """The estimates, with NA for the aliased; a matrix if there are several responses."""
        values, names = (
            self.with_aliased(self.solution.coefficients),
            label_index(self.design.names),
        )
        if self.has_several_responses:
            return NamedMatrix(values, names, self.response_labels, copy=False)
        return NamedVector(values[:, 0], names, copy=False)

    def __getstate__(self) -> dict[str, Any]:
        """A stored model holds the variables that it uses, and nothing else of the user's."""
        arguments = dict(self.call.arguments)
        if "data" in arguments:
            arguments["data"] = self._used_columns()
        known = self.call.variables
        used = (name for name in self.recipe.borrowed if name in known)
        variables = {name: known[name] for name in used if can_pickle(known[name])}
        call = replace(self.call, arguments=arguments, variables=variables)
        state = {name: held for name, held in vars(self).items() if name != "residual_matrix"}
        return {**state, "call": call}

    def _used_columns(self) -> Any:
        if not isinstance(self.source, Observations):
            return self.call.arguments["data"]
        frame = self.source.frame
        columns = {name: to_python(value) for name, value in (frame.columns or {}).items()}
        is_flat = all(
            column.ndim == 1 and len(column) == len(frame.rows.index) for column in columns.values()
        )
        return pd.DataFrame(columns, frame.rows.index) if is_flat else columns


def _on_part(model: LinearFit, verb: Callable[[LinearFit], Any], rows: Observations) -> Any:
    rows.count = model.source.count  # The degrees of freedom stay those of the whole fit.
    return verb(replace(model, source=rows))


def checked_fit(model: object, verb: str, several_responses: bool = False) -> LinearFit:
    """`model`, if it is a fit that `verb` can work on."""
    if isinstance(model, list | tuple) and model and isinstance(model[0], LinearFit):
        raise ArgumentError(f"{verb}() takes models one by one, not a list: write {verb}(*models).")
    if not isinstance(model, LinearFit):
        advice = " Fit it first with lm(formula, data)." if isinstance(model, str) else ""
        raise ArgumentError(
            f"{verb}() needs a model from lm(), not a value of type {type(model).__name__}.{advice}"
        )
    if model.has_several_responses and not several_responses:
        raise ArgumentError(
            f"{verb}() needs one response, and this model has several; fit each alone."
        )
    return model
