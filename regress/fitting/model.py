"""What every model is. A family fits itself, and defines the few verbs that the others rest on."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regress.base.values import Floats, Positions, Value
from regress.design.formulas import Formula
from regress.design.recipe import Recipe
from regress.design.spec import Design, variable_name
from regress.design.terms import Terms, updated_formula
from regress.dispatch import Fitted, not_applicable
from regress.errors import ArgumentError, DataError
from regress.fitting.call import ModelCall
from regress.fitting.copying import stored_state
from regress.fitting.links import Link
from regress.fitting.methods import ModelVerbs
from regress.fitting.observations import Observations, ResponseReader, numeric_response
from regress.fitting.reading import Reading, observe
from regress.language.refit_scope import kept_variables
from regress.numerics.triangle import triangular_root
from regress.printing.containers import label_texts
from regress.printing.layout import named_vector_text
from regress.printing.numbers import format_numbers, settle_ties, summary_digits
from regress.results.display import NamedList
from regress.results.labelled import NamedMatrix, NamedVector, label_index
from regress.results.records import Record, match_part

if TYPE_CHECKING:
    from regress.fitting.partitioned.source import Partitions


class Covariance(NamedTuple):
    """``dispersion * root @ root.T``, for the coefficients that are not aliased.

    `root` is upper triangular. Working with it spares squaring the condition of X.
    """

    root: Floats
    dispersion: float

    @property
    def matrix(self) -> Floats:
        """The covariance matrix itself."""
        return np.asarray(self.root @ self.root.T * self.dispersion)


class MarginalInference(NamedTuple):
    """What marginal means are judged by.

    `df` gives the degrees of freedom of each row of a matrix with a column for each kept
    coefficient. `method` is R's name for the way, where there is a choice.
    """

    covariance: Covariance
    df: Callable[[Floats], Floats | float]
    method: str | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Model(Record, Fitted, ModelVerbs):
    """A fitted model of any family. Every verb is a method, and R's ``m$name`` is ``m["name"]``.

    A family adds its own fields and `from_rows`, then what it has of `coef`, `vcov` and `logLik`.
    It overrides another verb only where R's class does.

    Examples
    --------
    >>> isinstance(lm("dist ~ speed", data("cars")), Model)
    True
    """

    call: ModelCall
    source: "Observations | Partitions"
    recipe: Recipe
    # Further parts that a verb left on the model, as ``step`` leaves its path under "anova".
    attachments: Mapping[str, Any] = field(default_factory=dict, kw_only=True)

    takes_dask: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # What a parent knew of its own estimates must not outlive them.
        for own, shortcut in (("vcov", "covariance"), ("coef", "coefficient_matrix")):
            if own in vars(cls) and shortcut not in vars(cls):
                setattr(cls, shortcut, vars(Model)[shortcut])

    # How a family reads its call and fits itself.

    @classmethod
    def fit_call(cls, call: ModelCall) -> Self:
        """Fit the model that `call` describes."""
        return cls.fit_rows(call, *observe(cls, call))

    @classmethod
    def fit_rows(cls, call: ModelCall, source: "Observations | Partitions", recipe: Recipe) -> Self:
        """Fit rows that are already evaluated."""
        if not source.count:
            raise DataError("no usable rows: all the weights are zero.")
        if not call.is_sealed:
            call = replace(call, variables=kept_variables(call.variables, recipe.borrowed))
        return cls.from_rows(call, source, recipe)

    @classmethod
    def from_rows(cls, call: ModelCall, source: Any, recipe: Recipe) -> Self:
        """The family's own fit. `update` and `step` come here too, so options come from `call`."""
        raise NotImplementedError

    @classmethod
    def reading(cls, call: ModelCall) -> Reading:
        """What to evaluate. A family claims its special terms here, such as ``(1 | g)``."""
        return Reading(call.formula, call.extras)

    @classmethod
    def response_reader(cls, call: ModelCall, response: Value, label: str) -> ResponseReader:  # noqa: ARG003
        """How a response like this one, with just the levels in use, becomes numbers."""
        return numeric_response(response, label, several=False)

    def changed_formula(self, change: Formula) -> Formula:
        """The formula that `update` fits; ``.`` in `change` stands for the present one."""
        return updated_formula(self.terms.formula, change)

    def with_terms(self, terms: Terms) -> Formula:
        """The formula of a model like this one with these terms in X, and its special terms."""
        return terms.formula

    # What the shared verbs ask of a model.

    @property
    def test_df(self) -> float:
        """The degrees of freedom of Wald tests and intervals; infinite for z tests."""
        return math.inf

    @property
    def marginal_df(self) -> float:
        """The degrees of freedom of marginal means."""
        return self.test_df

    def marginal_inference(self, mode: str | None) -> MarginalInference:
        """The covariance and degrees of freedom of marginal means, by the method `mode` names."""
        if mode is not None:
            raise not_applicable("emmeans", self, " with a choice of degrees of freedom")
        return MarginalInference(self.covariance, partial(_same_df, self.marginal_df))

    @property
    def link(self) -> Link | None:
        """What ties the mean response to the linear predictor, if they differ."""
        return None

    def estimates(self) -> Any:
        """The vector whose covariance `vcov` is."""
        return self.coef()

    @cached_property
    def coefficient_matrix(self) -> Floats:
        """A row for each column of X, NaN if it is aliased, and a column for each response."""
        estimates, names = self.estimates(), self.design.names
        complete = estimates if len(estimates) == len(names) else estimates.reindex(names)
        return np.array(complete, dtype=float).reshape(len(names), self.source.response_count)

    @cached_property
    def kept(self) -> Positions:
        """The columns of X that are not aliased."""
        return np.flatnonzero(~np.isnan(self.coefficient_matrix[:, 0]))

    @cached_property
    def covariance(self) -> Covariance:
        """The covariance of the kept coefficients."""
        matrix = np.asarray(self.vcov())
        kept = matrix[np.ix_(self.kept, self.kept)] if len(matrix) > self.rank else matrix
        return Covariance(triangular_root(kept), 1.0)

    def is_estimable(self, x: Floats) -> NDArray[np.bool_]:
        """Which rows of `x` have one prediction, whichever aliased columns the fit left out."""
        return np.asarray(~np.delete(x, self.kept, axis=1).any(axis=1))

    def draw_responses(self, count: int) -> Iterable[Any]:  # noqa: ARG002
        """So many sets of responses for the rows used, from R's random stream."""
        raise not_applicable("simulate", self)

    # What follows from those.

    @property
    def design(self) -> Design:
        """How the variables become the columns of X."""
        return self.source.design

    @property
    def terms(self) -> Terms:
        """The terms of the formula."""
        return self.design.terms

    @property
    def coefficients(self) -> Any:
        """The estimates, with NA for the aliased."""
        return self.by_coefficient(self.coefficient_matrix[:, 0])

    @property
    def rank(self) -> int:
        """The number of coefficients that are not aliased."""
        return len(self.kept)

    @property
    def residual_df(self) -> int:
        """The residual degrees of freedom."""
        return int(self.source.count - self.rank)

    @property
    def kept_names(self) -> tuple[str, ...]:
        """The names of the coefficients that are not aliased."""
        names = self.design.names
        return names if self.rank == len(names) else tuple(names[j] for j in self.kept)

    @property
    def aliased_names(self) -> list[str]:
        """The names of the other coefficients."""
        return [name for j, name in enumerate(self.design.names) if j not in self.kept]

    def with_aliased(self, values: Floats) -> Floats:
        """One value or row for each kept coefficient, spread out with NA for the aliased ones."""
        spread = np.full((self.design.width, *values.shape[1:]), np.nan)
        spread[self.kept] = values
        return spread

    def by_coefficient(self, values: Floats) -> Any:
        """A vector or a square matrix, labelled by the columns of X."""
        names = label_index(self.design.names)
        if np.ndim(values) == 1:
            return NamedVector(values, names, copy=True)
        return NamedMatrix(values, names, label_index(self.design.names), copy=True)

    # The rows.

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

    def without_rows(self) -> Self:
        """A copy that is light enough to send to workers, and can predict new rows."""
        kept = {name: v for name, v in self.call.arguments.items() if isinstance(v, str)}
        kept.update({"weights": "weights"} if "weights" in self.call.arguments else {})
        call = ModelCall(self.call.function, self.call.formula, kept, is_sealed=True)
        rows = self.source.emptied()
        rows.count = self.source.count
        return replace(self, call=call, source=rows, attachments={})

    def by_row(self, values: Floats, columns: Sequence[str] | None = None) -> Any:
        """A value, or a row of `columns`, for each row used; under na.exclude, NA for the rest."""
        rows = self.observations("by_row").frame.rows
        if rows.is_complete is None or self.call.extras.na_action != "na.exclude":
            return self.by_used_row(values, columns)
        padded = np.full((len(rows.is_complete), *values.shape[1:]), np.nan)
        padded[rows.is_complete] = values
        return _labelled(padded, rows.chosen_labels, columns)

    def by_used_row(self, values: Floats, columns: Sequence[str] | None = None) -> Any:
        """The same without those gaps, as R's ``m$residuals`` is."""
        return _labelled(np.array(values), self.observations("by_row").frame.rows.labels, columns)

    def without_gaps(self, per_row: Any) -> Any:
        """What `by_row` gave, for the rows used alone."""
        if self.is_partitioned or len(per_row) == self.source.row_count:
            return per_row
        return per_row[self.observations("residuals").frame.rows.is_complete]

    # R's m$name.

    def part_makers(self) -> dict[str, Callable[[], Any] | None]:
        """For each of R's parts in order, what works it out; None for one that this fit lacks."""
        levels = {variable_name(self.terms, i): list(v) for i, v in self.design.levels.items()}
        return {
            "coefficients": lambda: self.coefficients,
            "residuals": lambda: self.without_gaps(self.residuals()),
            "fitted.values": lambda: self.without_gaps(self.fitted()),
            "df.residual": self.df_residual,
            "xlevels": lambda: NamedList(levels),
            "call": lambda: self.call,
            "terms": self.terms_object,
            "model": self.model_frame,
        }

    def _parts(self) -> dict[str, str]:
        present = (name for name, make in self.part_makers().items() if make)
        return {name: name for name in (*present, *self.attachments)}

    def __getitem__(self, name: str) -> Any:
        makers = self.part_makers()
        if not (isinstance(name, str) and name in makers):
            name = match_part(name, list(self))
        if name in self.attachments:
            return self.attachments[name]
        make = makers[name]
        return make and make()

    @property
    def _origin(self) -> str:
        return self.call.function.__name__

    def __dir__(self) -> list[str]:
        """The verbs, without the workings that they share."""
        import regress

        shown = {*dir(regress), "rank", "call", "coefficients"}
        return [name for name in super().__dir__() if name[0] == "_" or name in shown]

    def coefficients_text(self) -> str:
        """The estimates as R prints them beneath the call."""
        cells = format_numbers(settle_ties(self.coefficient_matrix[:, 0]), summary_digits())
        return named_vector_text(label_texts(self.design.names), cells, gap=2)

    def __repr__(self) -> str:
        body = (
            f"Coefficients:\n{self.coefficients_text()}" if self.design.width else "No coefficients"
        )
        return f"\nCall:\n{self.call!r}\n\n{body}\n"

    def __getstate__(self) -> dict[str, Any]:
        """A stored model holds the variables that it uses, and nothing else of the user's."""
        return stored_state(self)


def _same_df(df: float, _matrix: Floats) -> float:
    return df


def _labelled(values: Floats, labels: pd.Index, columns: Sequence[str] | None) -> Any:
    if columns is None:
        return NamedVector(values, labels, copy=False)
    return NamedMatrix(values, labels, list(columns), copy=False)


def _on_part(model: Model, verb: Callable[[Model], Any], rows: Observations) -> Any:
    rows.count = model.source.count  # The degrees of freedom stay those of the whole fit.
    return verb(replace(model, source=rows))
