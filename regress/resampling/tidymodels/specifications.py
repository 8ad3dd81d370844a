"""Models that are yet to be fitted (parsnip)."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from regress.base.collation import sort_text
from regress.base.values import Coded, Text
from regress.design.formulas import Formula, as_formula, is_formula
from regress.design.spec import with_used_levels
from regress.design.table import as_frame
from regress.dispatch import Area, verb
from regress.errors import ArgumentError, DataError, listing
from regress.fitting.call import ModelCall
from regress.fitting.model import Model
from regress.language.deparser import deparse_lines
from regress.language.parser import parse
from regress.language.scope import ArgumentText, caller_variables
from regress.language.syntax import Constant, Symbol
from regress.models.generalized.families import binomial, family_from
from regress.models.generalized.glm import glm
from regress.models.generalized.model import GeneralizedModel
from regress.models.linear.lm import LinearModel, lm
from regress.resampling.tidymodels.fits import ModelFit
from regress.results.records import Record

if TYPE_CHECKING:
    import regress as verbs
else:
    verbs = Area("regress")

# The title, mode and engine of each kind of model.
_KINDS = {
    "linear_reg": ("Linear", "regression", "lm"),
    "logistic_reg": ("Logistic", "classification", "glm"),
}


class _EngineCall(ModelCall):
    def __repr__(self) -> str:
        # A plain name of the same length as stats::lm, so that the lines break where R's do.
        lines = deparse_lines(replace(self.node, function=f"stats..{self.name}"))
        return "\n".join(lines).replace("..", "::", 1)


@dataclass(frozen=True, eq=False, repr=False)
class ModelSpec(Record):
    """A kind of model, and the engine that will fit it (parsnip's ``model_spec``)."""

    _kind: str
    mode: str
    engine: str
    _family: Any = None
    _family_text: ArgumentText | None = None

    def __post_init__(self) -> None:
        _, mode, engine = _KINDS[self._kind]
        if (self.mode, self.engine) != (mode, engine):
            raise ArgumentError(
                f'{self._kind}() has only mode="{mode}" with engine="{engine}", not {self.mode!r} '
                f"with {self.engine!r}. For penalised regression use glmnet()."
            )

    set_engine = verbs.set_engine
    set_mode = verbs.set_mode
    fit_resamples = verbs.fit_resamples
    last_fit = verbs.last_fit

    def fit(self, formula: Any, data: Any) -> ModelFit:
        """Fit the model to the data (parsnip's ``fit``)."""
        if not is_formula(formula):
            raise ArgumentError('the formula comes before the data: fit(spec, "y ~ x", data).')
        return self.fitted_with(as_formula(formula), data, caller_variables())

    def fitted_with(self, formula: Formula, data: Any, variables: Any) -> ModelFit:
        """The fit, under the Call line that parsnip gives it."""
        written = {"data": ArgumentText.of(Symbol("data"))}
        if self.engine == "lm":
            call = _EngineCall(lm, formula, {"data": data}, written, variables)
            return ModelFit(None, self, LinearModel.fit_call(call))
        text = "stats::binomial" if self._family_text is None else f"~{self._family_text}"
        written["family"] = ArgumentText.of(Constant(None, text))
        arguments = {"family": self._family or binomial, "data": as_frame(data)}
        model = GeneralizedModel.fit_call(_EngineCall(glm, formula, arguments, written, variables))
        return ModelFit(_two_levels(model), self, model)

    def __repr__(self) -> str:
        own = f"Engine-Specific Arguments:\n  family = {self._family_text}\n\n"
        return (
            f"{_KINDS[self._kind][0]} Regression Model Specification ({self.mode})\n\n"
            f"{own if self._family_text else ''}Computational engine: {self.engine} \n"
        )


def _two_levels(model: Model) -> list[str]:
    frame, label = model.observations("fit").frame, model.terms.variable_labels[0]
    response = with_used_levels(frame.variables[0], frame.rows.used)
    if not isinstance(response, Coded):
        raise DataError(
            f"logistic_reg() needs a factor or text as its response. Make one of {label} in the "
            "data with factor(), or use glm()."
        )
    if len(levels := response.levels) != 2:
        raise DataError(f"logistic_reg() needs two classes, and {label} has {listing(levels)}.")
    return sort_text(levels) if isinstance(response, Text) else list(levels)


def linear_reg(mode: str = "regression", engine: str = "lm") -> ModelSpec:
    """Specify a linear regression, to be fitted with `fit` (parsnip's ``linear_reg``).

    Parameters
    ----------
    mode : {"regression"}
    engine : {"lm"}

    Returns
    -------
    ModelSpec

    Examples
    --------
    >>> coef(linear_reg().fit("dist ~ speed", data=data("cars"))["fit"])
    (Intercept)       speed
     -17.579095    3.932409
    """
    return ModelSpec("linear_reg", mode, engine)


def logistic_reg(mode: str = "classification", engine: str = "glm") -> ModelSpec:
    """Specify a logistic regression of a factor with two levels (parsnip's ``logistic_reg``).

    Parameters
    ----------
    mode : {"classification"}
    engine : {"glm"}

    Returns
    -------
    ModelSpec

    Examples
    --------
    >>> m = logistic_reg().fit("sex ~ body_mass_g", data=data("penguins"))
    >>> show(predict(m, {"body_mass_g": [4500]}, type="prob"))
      .pred_female .pred_male
    1    0.3973199  0.6026801
    """
    return ModelSpec("logistic_reg", mode, engine)


def checked_spec(spec: Any, verb: str) -> ModelSpec:
    """`spec`, if it is a specification."""
    if not isinstance(spec, ModelSpec):
        raise ArgumentError(
            f"{verb}() needs linear_reg() or logistic_reg(), not a {type(spec).__name__}."
        )
    return spec


@verb
def set_engine(object: ModelSpec, engine: str, *, family: Any = None) -> ModelSpec:
    """The specification with this engine (parsnip's ``set_engine``).

    Parameters
    ----------
    object : result of `linear_reg` or `logistic_reg`
    engine : {"lm", "glm"}
    family : optional
        For "glm", a binomial family with another link.

    Returns
    -------
    ModelSpec

    Examples
    --------
    >>> set_engine(linear_reg(), "lm")["engine"]
    'lm'
    """
    spec = replace(checked_spec(object, "set_engine"), engine=engine)
    if family is None:
        return replace(spec, _family=None, _family_text=None)
    chosen = family_from(family)
    if engine != "glm" or "binomial" not in chosen.family:
        raise ArgumentError("family is for logistic_reg(), and must be binomial; or use glm().")
    text = ArgumentText(set_engine, "family", family)
    if isinstance(family, str) or not text.is_found:
        text = ArgumentText.of(parse(chosen.as_written()))
    return replace(spec, _family=chosen, _family_text=text)


@verb
def set_mode(object: ModelSpec, mode: str) -> ModelSpec:
    """The specification in this mode (parsnip's ``set_mode``).

    Parameters
    ----------
    object : result of `linear_reg` or `logistic_reg`
    mode : {"regression", "classification"}

    Returns
    -------
    ModelSpec

    Examples
    --------
    >>> set_mode(linear_reg(), "regression")["mode"]
    'regression'
    """
    return replace(checked_spec(object, "set_mode"), mode=mode)
