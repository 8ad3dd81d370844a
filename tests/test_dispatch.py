import inspect
import threading
import typing

import numpy as np
import pandas as pd
import pytest

import regress
from regress import RegressError, coef, confint, data, hatvalues, lm, lm_influence, predict, update

m = lm("dist ~ speed", data("cars"))


def test_the_advice_for_a_list_of_models_runs():
    models = [m, m]
    with pytest.raises(RegressError, match="one model, not a list") as refusal:
        hatvalues(models)
    advice = str(refusal.value).partition("write ")[2].rstrip(".")
    assert len(eval(advice, {"hatvalues": hatvalues, "models": models})) == 2


def test_the_model_can_be_passed_by_name():
    assert predict(object=m, newdata={"speed": 4}).equals(m.predict({"speed": 4}))


def test_methods_of_pandas_are_not_verbs():
    with pytest.raises(RegressError, match="needs a model, not a value of type DataFrame"):
        update(data("cars"), ". ~ 1")
    with pytest.raises(RegressError, match="needs a model"):
        confint(pd.DataFrame({"confint": [1]}))


def test_a_vector_as_a_flag_is_named():
    with pytest.raises(RegressError, match="do_coef takes one value"):
        lm_influence(m, do_coef=pd.Series([True, False]))


def test_a_large_fit_needs_no_threads(monkeypatch):
    table = pd.DataFrame(np.random.default_rng(1).normal(size=(60_000, 18))).add_prefix("x")
    expected = coef(lm("x0 ~ .", table))

    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    np.testing.assert_array_equal(coef(lm("x0 ~ .", table)), expected)


@pytest.mark.parametrize("name", ["augment", "coef", "confint", "df_residual", "predict"])
def test_type_checkers_are_told_that_a_verb_takes_other_objects_and_keywords(name):
    widest = inspect.signature(typing.get_overloads(getattr(regress, name))[-1])
    first, *_, last = widest.parameters.values()
    assert first.annotation is typing.Any
    assert last.kind is last.VAR_KEYWORD
