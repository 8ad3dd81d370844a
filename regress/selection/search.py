"""The models within reach of a fit, for ``drop1``, ``add1`` and ``step``."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from regress.arguments import checked_amount
from regress.base.values import Floats, Value
from regress.design.spec import Design, learn_design, shapes_of, variable_name
from regress.design.terms import Terms
from regress.distributions import pchisq
from regress.errors import ArgumentError, choose
from regress.fitting.model import Model
from regress.fitting.observations import Observations
from regress.progress import with_progress
from regress.selection.scope import ScopeTerm, changed
from regress.selection.variables import Variables

NO_CHANGE = "<none>"


@dataclass(frozen=True)
class Request:
    """What a verb asks for. `offered` are the terms that may join the model."""

    verb: str
    offered: Sequence[ScopeTerm]
    scale: Any
    k: Any
    test: str | None
    # The headings that it prints in place of the usual ones.
    headings: Mapping[str, str] = field(default_factory=dict)


class Score(NamedTuple):
    """A model's equivalent degrees of freedom, criterion and deviance."""

    edf: float
    value: float
    deviance: float


class Search:
    """Judges each neighbour by fitting it, on the values that the first model used.

    A family with a quicker way overrides `candidate`, `score` and `table`. A candidate is then
    anything that has a `design`.
    """

    tests: ClassVar[tuple[str, ...]] = ("none", "Chisq")
    takes_scale: ClassVar[bool] = False
    name = "AIC"

    def __init__(self, model: Model, request: Request) -> None:
        self.model, self.request = model, request
        self.scale = checked_amount("scale", 0 if request.scale is None else request.scale)
        self.k = checked_amount("k", request.k)
        self.test = choose("test", request.test or "none", self.tests)
        if self.scale and not self.takes_scale:
            raise ArgumentError(f"a model from {model.call.name}() has no scale to set.")
        self._shapes: dict[str, Value] = {}

    @cached_property
    def variables(self) -> Variables:
        """The variables of the model and of the offered terms."""
        return Variables(self.model, self.request.offered, self.request.verb)

    def start(self) -> Any:
        """The model itself, as a candidate."""
        return self.model

    def candidate(self, terms: Terms) -> Any:
        """The model of these terms."""
        return self.fit(terms)

    def score(self, candidate: Any) -> Score:
        """How good a candidate is."""
        likelihood = candidate.logLik()
        return Score(likelihood.df, -2 * likelihood + self.k * likelihood.df, -2 * likelihood)

    def table(
        self, current: Any, leaving: Sequence[ScopeTerm], joining: Sequence[ScopeTerm]
    ) -> dict[str, Floats]:
        """Columns, with "Df" and the criterion among them, for `current` and then each change."""
        moves = [*(("-", term) for term in leaving), *(("+", term) for term in joining)]
        others = (
            self.candidate(changed(current.design.terms, sign, [term]))
            for sign, term in with_progress(moves, "candidates", len(moves))
        )
        edf, values, deviances = np.array([self.score(each) for each in (current, *others)]).T
        df, statistics = np.abs(edf - edf[0]), np.abs(deviances - deviances[0])
        df[0] = statistics[0] = np.nan
        columns = {"Df": df, self.name: values}
        if self.test != "none":
            p_values = pchisq(statistics, np.where(df > 0, df, np.nan), lower_tail=False)
            columns |= {"LRT": statistics, "Pr(>Chi)": np.asarray(p_values)}
        return columns

    def design(self, terms: Terms) -> Design:
        """The columns of these terms, coded as a new fit would code them."""
        labels, model = terms.variable_labels, self.model
        if any(labels[i] not in self._shapes for i in terms.predictors):
            shapes = shapes_of(self.variables.frame_of(terms))
            self._shapes |= {labels[i]: shape for i, shape in shapes.items()}
        # The default contrasts may have changed since the fit.
        known = {
            variable_name(model.terms, i): choice.coding
            for i, choice in model.design.contrasts.items()
            if isinstance(choice.coding, str) and choice.count is None
        } | model.call.arguments.get("contrasts", {})
        names = {variable_name(terms, i) for i in terms.predictors}
        contrasts = {name: choice for name, choice in known.items() if name in names}
        shapes = {i: self._shapes[labels[i]] for i in terms.predictors}
        return learn_design(terms, shapes, self.variables.frame.rows.count, contrasts)

    def rows(self, design: Design) -> Observations:
        """The rows of the search under another design."""
        reader = self.model.observations(self.request.verb).reader
        return Observations(design, self.variables.frame_of(design.terms), reader)

    def fit(self, terms: Terms) -> Model:
        """The whole model of these terms."""
        model = self.model
        call = replace(self.variables.call, formula=model.with_terms(terms))
        terms = replace(model.reading(call), formula=terms.formula).terms(None)
        frame, recipe = self.variables.finished(terms)
        rows = Observations(self.design(terms), frame, model.observations("step").reader)
        return model.fit_rows(call, rows, recipe)


def by_refitting(model: Model, request: Request) -> Search:
    """The search that serves any model with a likelihood."""
    return Search(model, request)
