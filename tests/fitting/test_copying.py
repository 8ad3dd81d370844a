"""A copy prints what the original prints, which other tests hold to R's text."""

import copy
import pickle

import cloudpickle
import numpy as np
import pandas as pd
import pytest

import regress
from regress import RegressError, data, lm, predict, summary, update

SECRET = 123456.789
COPIES = {
    "pickle": lambda x: pickle.loads(pickle.dumps(x)),
    "cloudpickle": lambda x: pickle.loads(cloudpickle.dumps(x)),
    "deepcopy": copy.deepcopy,
}
UNRELATED = ["s3cret", SECRET]


def private_cars():
    """The last row, and the last two columns, are secret."""
    frame = data("mtcars")[["mpg", "wt", "hp"]].assign(g=["a", "b"] * 16)
    frame.loc["s3cret car"] = [SECRET, SECRET, SECRET, "s3cret level"]
    return frame.assign(name=[f"s3cret {i}" for i in range(33)], pay=SECRET)


def assert_holds_no_secret(result):
    stored = cloudpickle.dumps(result)
    assert b"s3cret" not in stored
    assert np.float64(SECRET).tobytes() not in stored
    assert pickle.dumps(SECRET)[2:-1] not in stored


RESULTS = {
    "model": lambda m: m,
    "call": lambda m: m["call"],
    **{
        name: getattr(regress, name)
        for name in (
            *("summary", "sumary", "anova", "Anova", "influence_measures", "lm_influence", "drop1"),
            *("logLik", "coeftest", "bptest", "ncvTest", "dwtest", "outlierTest", "model_frame"),
            *("formula", "residuals", "model_matrix", "confint"),
        )
    },
    "emmeans": lambda m: regress.emmeans(m, "pairwise ~ g"),
    "step": lambda m: regress.step(m, trace=0),
}


@pytest.mark.parametrize("name", RESULTS)
def test_every_result_copies_and_holds_nothing_else(name):
    frame, power = private_cars(), 2
    weights = np.append(np.arange(1.0, 33), SECRET) if name not in ("dwtest", "bptest") else None
    result = RESULTS[name](lm("mpg ~ I(wt^power) + g", frame, frame["hp"] < 999, weights))
    assert power
    assert_holds_no_secret(result)
    for make in COPIES.values():
        assert repr(make(make(result))) == repr(result)
        assert_holds_no_secret(make(result))


@pytest.mark.parametrize("how", COPIES)
@pytest.mark.parametrize(
    ("formula", "has_data", "subset"),
    [
        ("d$mpg ~ d$wt + d[['g']]", False, None),
        ("d[, 1] ~ d[, 2]", False, None),
        ("mpg ~ . - name - pay", True, None),
        ("mpg ~ I(wt - mean(other$wt)) + log(z)", True, None),
        ("residuals(earlier) ~ wt", True, None),
        ("mpg ~ log(z) + pmax(hp, c(99)) + g", True, "-33"),
        ("d$mpg ~ z", False, "c(1:32, 1:5)"),
    ],
)
def test_a_copy_holds_only_what_the_formula_reads(how, formula, has_data, subset):
    d = private_cars().head(33 if subset else 32)
    other, z, earlier = d.head(9), d["hp"].to_numpy(), lm("mpg ~ pay", d)
    for env in (None, {"d": d, "other": other, "z": z, "earlier": earlier}):
        m = lm(formula, d if has_data else None, subset, env=env)
        restored = COPIES[how](m)
        assert_holds_no_secret(restored)
        for verb in (summary, regress.drop1, regress.rstandard):
            assert repr(verb(restored)) == repr(verb(m))
        if has_data:
            new = d.head(3).assign(z=z[:3])
            assert predict(restored, new).equals(predict(m, new))


def test_gaps_in_an_unused_column_and_padding_survive():
    d = data("airquality")
    m = lm("Temp ~ . - Ozone", d, "Month < 8", na_action="na.exclude")
    restored = copy.deepcopy(m)
    assert restored.residuals().equals(m.residuals())
    assert "Ozone" not in restored.model_frame()
    assert repr(regress.anova(restored, m)) == repr(regress.anova(m, m))


def copied(*arguments, **named):
    frame = data("mtcars")
    return copy.deepcopy(lm(arguments[0], frame, *arguments[1:], **named))


def test_a_copy_takes_no_variable_for_a_column_that_it_left_out():
    hp, m = np.arange(32.0), copied("mpg ~ wt")
    with pytest.raises(RegressError, match="may be a column"):
        update(m, ". ~ . + hp")
    assert update(m, ". ~ hp", env={"hp": hp}).coef().equals(lm("m$model$mpg ~ hp").coef())
    frame = data("mtcars")
    expected = lm("mpg ~ wt + hp", frame).coef()
    assert update(m, ". ~ . + hp", data=frame).coef().equals(expected)
    assert update(m, ". ~ . + hp").coef().equals(expected)


def test_a_copy_of_a_subset_is_fitted_again_only_with_data():
    cars = data("mtcars")
    with pytest.raises(RegressError, match=r"give update\(\) data=\."):
        update(copied("mpg ~ scale(wt)", "-1"))
    assert update(copied("mpg ~ scale(wt)", "-1"), data=cars).nobs() == 31
    with pytest.raises(RegressError, match="subset="):
        update(copied("mpg ~ wt", cars["hp"] > 99), data=cars)


def test_a_copy_keeps_the_time_zone():
    times = pd.date_range("2020-10-25", periods=6, freq="h", tz="Europe/Paris")
    m = lm("y ~ t", {"y": np.sqrt(np.arange(6)), "t": times})
    again, new = update(copy.deepcopy(m)), {"t": ["2020-10-26 12:00"]}
    assert again.coef().equals(m.coef())
    assert predict(again, new).equals(predict(m, new))
