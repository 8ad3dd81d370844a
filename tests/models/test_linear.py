import inspect
import pickle
import re
import subprocess
import sys

import pytest

import regress
from regress import LinearModel, RegressError, coef, confint, data, lm, summary

cars = data("cars")
m = lm("dist ~ speed", cars)


def test_every_function_that_takes_a_model_first_is_a_method():
    def takes_a_model(function):
        first = next(iter(inspect.signature(function).parameters.values()), None)
        return first is not None and re.search(r"\b(Linear)?Model\b|LeastSq", str(first.annotation))

    functions = {name: getattr(regress, name) for name in regress.__all__}
    verbs = {n for n, f in functions.items() if inspect.isfunction(f) and takes_a_model(f)}
    assert len(verbs) > 40
    # `resid` is another name for residuals, and a method of that name would hide a slip.
    assert verbs - {*dir(LinearModel), *dir(regress.GlsModel)} <= {
        "resid",
        "fitted_values",
        "predict_lm",
        "summary_lm",
    }


def test_methods_show_real_signatures_and_help():
    assert list(inspect.signature(m.confint).parameters) == ["parm", "level"]
    assert "cooks.distance" in m.cooks_distance.__doc__
    assert "weights" in inspect.signature(lm).parameters


def test_public_functions_pickle():
    assert pickle.loads(pickle.dumps([lm, regress.resid])) == [lm, regress.resid]


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: m.params, r"coef\(m\)"),
        (lambda: m.rsquared, r"summary\(m\).r_squared"),
        (lambda: m.sumarry, "Did you mean 'sum"),
        (lambda: summary(m)["r_squared"], "Did you mean 'r.squared'"),
        (lambda: summary(m)["r"], "could be any of"),
        (lambda: coef(m)[1], r'\["\(Intercept\)"\] or .iloc\[0\]'),
        (lambda: coef(m)["Speed"], "Did you mean 'speed'"),
        (lambda: lm(cars, "dist ~ speed"), "formula comes first"),
        (lambda: lm("dist = speed", cars), "dist ~ speed"),
        (lambda: lm("dist ~ speed", "cars"), r'data\("cars"\)'),
        (lambda: lm("dist ~ speed", cars, weight="speed"), "Did you mean 'weights'"),
        (lambda: confint(m, alpha=0.1), "Did you mean 'level'"),
        (lambda: m.predict(new_data=cars), "Did you mean 'newdata'"),
        (lambda: m.vif(typ="terms"), "Did you mean 'type'"),
        (lambda: summary(m, corelation=True), "Did you mean 'correlation'"),
        (lambda: summary([m, m]), "one model, not a list"),
        (lambda: m["r.squared"], r"summary\(m\)"),
        (lambda: m.predict(cars, "confidence"), 'interval="confidence"'),
        (lambda: summary(m, m), "anova"),
        (lambda: m.anova(m, "F"), 'test="F"'),
        (lambda: m.anova(typ=2), "Anova"),
        (lambda: m.update("- speed"), r"\. ~ \. - speed"),
        (lambda: confint(m)[2, 1], r"\.iloc\[1, 0\]"),
        (lambda: confint(m)["speed"], r'\.loc\["speed"\]'),
        (lambda: m.anova()["PR(>F)"], r"Did you mean 'Pr\(>F\)'"),
    ],
)
def test_slips_show_the_right_spelling(slip, advice):
    with pytest.raises(RegressError, match=advice):
        slip()


@pytest.mark.parametrize("imports", ["lm, data", "*"])
def test_a_fit_and_its_summary_load_no_heavy_library(imports):
    script = f"""
import sys
from regress import {imports}
penguins = data("penguins")
text = repr(lm("body_mass_g ~ sex + year", penguins).summary())
assert "data = penguins" in text
print(*(m for m in ("scipy.stats", "matplotlib", "dask", "formulaic") if m in sys.modules))
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == ""
