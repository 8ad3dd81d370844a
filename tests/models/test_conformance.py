"""Every family, through every verb that models share."""

import copy
import pickle
import re
import sys
import warnings
from functools import cache
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest

import regress
from regress import LinearModel, RegressError, RegressWarning, data
from regress.dispatch import NotApplicableError
from regress.fitting.methods import LeastSquaresVerbs, ModelVerbs
from regress.inference.loglik_aic import LogLikelihood
from regress.results.display import console_text

air = data("airquality").assign(Month=lambda d: regress.factor(d["Month"]))
FORMULA = "Ozone ~ Wind + Month"

# The example of the manual, as a module, so that its models can be pickled.
manual = sys.modules.setdefault("manual_family", ModuleType("manual_family"))
page = (Path(__file__).parents[2] / "docs/contributing.md").read_text("utf-8")
exec(re.search(r"(?s)## Adding a family.*?```python\n(.*?)```", page)[1], vars(manual))

# Each takes the formula, the data, and `subset` or `na_action`.
FAMILIES = {
    "lm": regress.lm,
    "aov": regress.aov,
    "glm": lambda f, d, **more: regress.glm(f, regress.Gamma("log"), d, **more),
    "glm_nb": regress.glm_nb,
    "rlm": lambda f, d, **more: regress.rlm(f, d, maxit=99, **more),
    "rq": lambda f, d, **more: regress.rq(f, 0.41, d, **more),
    "lqs": lambda f, d, **more: regress.set_seed(1) or regress.lqs(f, d, nsamp=200, **more),
    "lm_ridge": lambda f, d, **more: regress.lm_ridge(f, d, lambda_=1, **more),
    "loess": lambda f, d, **more: regress.loess(f.replace("Month", "Day"), d, degree=1, **more),
    "pcr": lambda f, d, **more: regress.pcr(f, data=d, scale=True, **more),
    "plsr": lambda f, d, **more: regress.plsr(f, data=d, validation="CV", **more),
    "gls": lambda f, d, na_action="na.omit", **more: regress.gls(
        f,
        d,
        regress.corAR1(),
        regress.varPower(form="~ Wind"),
        method="ML",
        na_action=na_action,
        **more,
    ),
    "lmer": lambda f, d, **more: regress.lmer(f"{f} + (1 | Day)", d, **more),
    "manual": manual.waiting,
}
PLOTS = {"mmps", "prplot", "abline", "avPlots", "confidenceEllipse", "plot", "termplot"}
ARGUMENTS = {
    "add1": ("~ . + Temp",),
    "emmeans": ("Month",),
    "linearHypothesis": ("Wind = 0",),
    "simulate": (2, 1),
    "update": (". ~ . - Month",),
}
VERBS = sorted(
    name
    for name in (*vars(ModelVerbs), *vars(LeastSquaresVerbs))
    if name in regress.__all__ and name not in PLOTS and "Plot" not in name
)
each_family = pytest.mark.parametrize("family", FAMILIES)


@cache
def fitted_model(family):
    return FAMILIES[family](FORMULA, air)


def outcome(function, *arguments):
    """The text of the result, or None if the verb does not apply."""
    regress.set_seed(1)  # Some fits draw samples.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RegressWarning)
        try:
            return console_text(function(*arguments))
        except NotApplicableError:
            return None


@each_family
def test_each_function_is_its_method(family):
    model = fitted_model(family)
    for verb in VERBS:
        arguments = ARGUMENTS.get(verb, ())
        by_function = outcome(getattr(regress, verb), model, *arguments)
        by_method = outcome(getattr(model, verb), *arguments) if hasattr(model, verb) else None
        assert by_function == by_method, verb


@each_family
def test_rows_with_gaps_are_dropped(family):
    complete = FAMILIES[family](FORMULA, air.dropna(subset="Ozone"))
    model = fitted_model(family)
    assert model.nobs() == 116
    np.testing.assert_allclose(model.fitted(), complete.fitted())


@each_family
def test_na_exclude_lines_up_with_the_data(family):
    model = FAMILIES[family](FORMULA, air, na_action="na.exclude")
    for per_row in (model.fitted(), model.residuals(), model.predict()):
        if per_row.ndim == 3:  # A layer for each number of components.
            per_row = per_row.iloc[:, 0, 0].rename(int)
        assert per_row.index.equals(air.index)
        assert per_row.isna().tolist() == air["Ozone"].isna().tolist()


@each_family
def test_update_is_a_new_fit(family):
    model = fitted_model(family)
    regress.set_seed(1)
    updated = model.update(". ~ . + Temp", subset="Day > 3")
    direct = FAMILIES[family](f"{FORMULA} + Temp", air, subset="Day > 3")
    assert type(updated) is type(direct)
    np.testing.assert_allclose(updated.fitted(), direct.fitted(), rtol=1e-4)


@each_family
def test_update_names_an_unknown_argument(family):
    with pytest.raises(RegressError, match=r"no argument 'subsett'\. Did you mean 'subset'"):
        regress.update(fitted_model(family), subsett="Day > 3")


@each_family
@pytest.mark.parametrize("copier", [copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))])
def test_copies_print_and_predict_the_same(family, copier):
    model = fitted_model(family)
    twin = copier(model)
    assert repr(twin) == repr(model)
    assert outcome(regress.summary, twin) == outcome(regress.summary, model)
    assert outcome(lambda: copier(model.summary())) == outcome(model.summary)
    np.testing.assert_array_equal(twin.predict(air.head()), model.predict(air.head()))


@each_family
def test_every_named_part_can_be_shown(family):
    model = fitted_model(family)
    assert all(console_text(model[name]) for name in regress.names(model))


def test_the_manuals_family_is_a_gamma_model_of_dispersion_one():
    ours, glm = fitted_model("manual"), fitted_model("glm").update(epsilon=1e-15, maxit=99)
    table = glm.summary(dispersion=1).coefficients
    np.testing.assert_allclose(ours.coeftest(), table, rtol=1e-5)
    np.testing.assert_allclose(ours.tidy()["std.error"], table["Std. Error"], rtol=1e-6)
    np.testing.assert_allclose(ours.confint().mean(axis=1), table["Estimate"], rtol=1e-5)
    assert ours.AIC() == pytest.approx(-2 * ours.likelihood + 12)
    assert ours.step(trace=0).formula() == "Ozone ~ Wind"


def test_a_verb_that_does_not_apply_says_so():
    with pytest.raises(RegressError, match=r"TukeyHSD\(\) does not apply to a model from glm"):
        regress.TukeyHSD(fitted_model("glm"))
    with pytest.raises(RegressError, match=r"sigma\(\) does not .* which has no deviance"):
        regress.sigma(fitted_model("manual"))


def test_a_subclass_is_taken_at_its_word():
    class Doubtful(LinearModel):
        def vcov(self, complete=True):
            return 4 * super().vcov(complete)

        def logLik(self):
            return LogLikelihood(-1.0, 2, self.nobs())

    plain = fitted_model("lm")
    model = Doubtful.fit_call(plain.call)
    for width in (
        lambda m: np.diff(regress.confint(m)),
        lambda m: regress.tidy(m)["std.error"],
        lambda m: regress.predict(m, air.head(), se_fit=True)["se.fit"],
        lambda m: regress.emmeans(m, "Month")["SE"],
    ):
        np.testing.assert_allclose(width(model), 2 * np.asarray(width(plain)))
    assert (regress.logLik(model), regress.AIC(model)) == (-1, 6)
