import pickle

import numpy as np
import pytest

from regress import RegressError, add1, data, emmeans, formula, lm, step, update

CARS = data("cars")
k = 2


def slope(power):
    return lm(f"dist ~ I(speed^{power})", CARS).coef().iloc[1]


def test_a_local_is_kept_even_if_a_global_was_the_same_object(monkeypatch):
    def fit(k):  # noqa: ARG001
        return lm("dist ~ I(speed^k)", CARS)

    local, of_global = fit(2), lm("dist ~ I(speed^k)", CARS)
    monkeypatch.setitem(globals(), "k", 3)
    assert update(local).coef().iloc[1] == update(update(local)).coef().iloc[1] == slope(2)
    assert update(of_global).coef().iloc[1] == slope(3)


def test_a_local_that_has_changed_is_refused():
    power = 2
    m = lm("dist ~ I(speed^power)", CARS)
    assert update(m).coef().iloc[1] == slope(2)
    power = 3
    with pytest.raises(RegressError, match="'power' has changed"):
        update(m)
    assert update(m, env={"power": power}).coef().iloc[1] == slope(3)


def test_a_new_name_is_the_callers():
    k = 3
    assert update(lm("dist ~ 1", CARS), ". ~ I(speed^k)").coef().iloc[1] == slope(k)


@pytest.mark.parametrize(
    "change",
    [
        lambda d: d.iloc[:20],
        lambda d: d.iloc[::-1],
        lambda d: d.assign(dist=d["dist"] + 1),
        lambda d: d.assign(g=d["g"].cat.reorder_categories([True, False])),
    ],
)
def test_a_name_that_holds_other_data_is_refused(change):
    train = CARS.assign(g=(CARS["speed"] > 9).astype("category"))
    m = lm("dist ~ speed + g", train)
    train = change(train)
    with pytest.raises(RegressError, match=r"data=train\)"):
        update(m, ". ~ . - 1")
    assert update(m, data=train).nobs() == len(train)


def test_a_name_that_has_gained_columns_is_used():
    train = CARS
    m = lm("dist ~ speed", train)
    train = train.assign(z=np.arange(50.0) % 7)
    assert repr(update(m, ". ~ . + z")) == repr(lm("dist ~ speed + z", train))
    assert list(add1(m, "~ . + z").index) == ["<none>", "z"]


def test_weights_under_the_same_name_must_be_the_same():
    w = np.arange(1.0, 51)
    m = lm("dist ~ speed", CARS, weights=w)
    w = w.copy()
    assert update(m).coef().equals(m.coef())
    w = 1 / w
    with pytest.raises(RegressError, match=r"weights=w\)"):
        update(m)


def test_a_vector_under_a_function_stays_as_it_was():
    z, g = CARS["speed"].to_numpy(copy=True), ["a", "b"] * 25
    m = lm("dist ~ log(z) + g", CARS, env={"z": z, "g": g})
    before = repr(emmeans(m, "g"))
    z *= 2
    assert repr(emmeans(m, "g")) == before


def test_a_formula_passed_as_an_object_is_named_until_it_changes():
    form = formula(lm("dist ~ speed", CARS))
    m = lm(form, CARS)
    for same in (m, update(m), pickle.loads(pickle.dumps(m))):
        assert repr(same.call) == "lm(formula = form, data = CARS)"
    for changed in (update(m, ". ~ ."), step(m, trace=0)):
        assert repr(changed.call) == "lm(formula = dist ~ speed, data = CARS)"
