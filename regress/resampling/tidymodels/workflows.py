"""A formula and a specification, kept together (workflows)."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.base.conversion import to_python
from regress.base.values import take
from regress.design.formulas import Formula, as_formula
from regress.design.spec import INTERCEPT
from regress.dispatch import Area, verb
from regress.errors import ArgumentError, FormulaError
from regress.fitting.model import Model
from regress.language.scope import caller_variables
from regress.language.syntax import Symbol
from regress.resampling.tidymodels.fits import ModelFit
from regress.resampling.tidymodels.specifications import ModelSpec, checked_spec
from regress.results.records import Record
from regress.settings import settings

if TYPE_CHECKING:
    import regress as verbs
else:
    verbs = Area("regress")


@dataclass(frozen=True, eq=False, repr=False)
class Workflow(Record):
    """A formula, a specification and, after `fit`, their model (R's class ``workflow``)."""

    _formula: Formula | None = None
    _spec: ModelSpec | None = None
    _fit: ModelFit | None = None
    trained: bool = False

    add_formula = verbs.add_formula
    add_model = verbs.add_model
    fit_resamples = verbs.fit_resamples
    last_fit = verbs.last_fit

    def complete(self) -> tuple[Formula, ModelSpec]:
        """The formula and the specification."""
        if self._formula is None or self._spec is None:
            lacking = "formula" if self._formula is None else "model"
            raise ArgumentError(f"the workflow has no {lacking}; give it one with add_{lacking}().")
        return self._formula, self._spec

    def fit(self, data: Any) -> "Workflow":
        """The workflow with its model fitted to the data."""
        formula, spec = self.complete()
        fit = spec.fitted_with(formula, data, caller_variables())
        if fit.fit.terms.offsets or not fit.fit.terms.intercept:
            raise FormulaError(
                "a workflow's formula can neither have an offset nor drop the intercept. "
                "Fit the specification itself: fit(spec, formula, data)."
            )
        return replace(self, _fit=fit, trained=True)

    @property
    def model(self) -> ModelFit:
        """The fit of the formula itself, which predicts."""
        if self._fit is None:
            raise ArgumentError("the workflow has not been trained; call fit(workflow, data).")
        return self._fit

    @cached_property
    def _on_columns(self) -> ModelFit:
        """R fits the columns of X as variables, which shows in the call and the names."""
        model = self.model.fit
        frame, x = model.observations("fit").frame, model.model_matrix()
        columns = {name: np.asarray(x[name]) for name in x.columns if name != INTERCEPT}
        columns["..y"] = to_python(take(frame.variables[0], frame.rows.part()))
        return self.model.spec.fitted_with(as_formula("..y ~ ."), pd.DataFrame(columns), {})

    def extract_fit_parsnip(self) -> ModelFit:
        """The parsnip fit, whose variables are the columns of X."""
        return self._on_columns

    def extract_fit_engine(self) -> Model:
        """The `lm` or `glm` within that."""
        return self._on_columns.fit

    def predict(
        self, new_data: Any = None, type: str | None = None, level: float = 0.95
    ) -> pd.DataFrame:
        """As for a parsnip fit."""
        return self.model.predict(new_data, type, level)

    def augment(self, new_data: Any = None) -> pd.DataFrame:
        """As for a parsnip fit, but a transformed response has no ``.resid``."""
        frame = self.model.augment(new_data)
        is_plain = isinstance(self.model.fit.terms.variables[0], Symbol)
        return frame if is_plain else frame.drop(columns=".resid", errors="ignore")

    def tidy(self, **options: Any) -> pd.DataFrame:
        """`tidy` of the engine."""
        return self.extract_fit_engine().tidy(**options)

    def glance(self) -> pd.DataFrame:
        """`glance` of the engine."""
        return self.extract_fit_engine().glance()

    def __repr__(self) -> str:
        lines = [
            _rule("Workflow" + " [trained]" * self.trained, "═"),
            f"Preprocessor: {'None' if self._formula is None else 'Formula'}",
            f"Model: {'None' if self._spec is None else self._spec._kind + '()'}",
        ]
        if self._formula is not None:
            lines += ["", _rule("Preprocessor", "─"), repr(self._formula)]
        if self._spec is not None:
            model = self.extract_fit_engine() if self.trained else self._spec
            lines += ["", _rule("Model", "─"), repr(model)]
        return "\n".join(lines)


def _rule(title: str, line: str) -> str:
    return f"{line * 2} {title} ".ljust(settings.width, line)


def workflow(preprocessor: Any = None, spec: ModelSpec | None = None) -> Workflow:
    """Keep a formula and a specification together (workflows' ``workflow``).

    Parameters
    ----------
    preprocessor : formula, optional
    spec : result of `linear_reg` or `logistic_reg`, optional

    Returns
    -------
    Workflow
        For `fit`, `fit_resamples` and `last_fit`.

    Examples
    --------
    >>> trained = workflow("dist ~ speed", linear_reg()).fit(data("cars"))
    >>> show(predict(trained, {"speed": [10]}))
         .pred
    1 21.74499
    """
    formula = None if preprocessor is None else as_formula(preprocessor)
    return Workflow(formula, None if spec is None else checked_spec(spec, "workflow"))


def _lacking(x: Any, part: str, field: str) -> Workflow:
    if not isinstance(x, Workflow):
        raise ArgumentError(f"add_{part}() adds to a workflow(), not a {type(x).__name__}.")
    if getattr(x, field) is not None:
        raise ArgumentError(f"this workflow already has a {part}; start from workflow() again.")
    return x


@verb
def add_formula(x: Workflow, formula: Any) -> Workflow:
    """The workflow with this formula (workflows' ``add_formula``).

    Parameters
    ----------
    x : result of `workflow`
    formula : str

    Returns
    -------
    Workflow

    Examples
    --------
    >>> workflow(spec=linear_reg()).add_formula("dist ~ speed").fit(data("cars"))["trained"]
    True
    """
    return replace(_lacking(x, "formula", "_formula"), _formula=as_formula(formula))


@verb
def add_model(x: Workflow, spec: ModelSpec) -> Workflow:
    """The workflow with this specification (workflows' ``add_model``).

    Parameters
    ----------
    x : result of `workflow`
    spec : result of `linear_reg` or `logistic_reg`

    Returns
    -------
    Workflow

    Examples
    --------
    >>> workflow("dist ~ speed").add_model(linear_reg()).fit(data("cars"))["trained"]
    True
    """
    return replace(_lacking(x, "model", "_spec"), _spec=checked_spec(spec, "add_model"))
