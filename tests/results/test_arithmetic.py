import copy
import operator
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

from regress import RegressError, abline, contr_helmert, data, lm, quantile
from regress.results.display import console_text
from regress.results.labelled import NamedVector

cars, air = data("cars"), data("airquality").head(12)
m = lm("dist ~ speed", cars)
b, V, ci = m.coef(), m.vcov(), m.confint()
se = NamedVector(np.sqrt(np.diag(V)), b.index)
res, y, X = m.residuals().head(6), cars["dist"].head(6), m.model_matrix().head(6)
q = quantile(cars["dist"], 0.1)
gappy = lm("Ozone ~ Wind", air, na_action="na.exclude").residuals()

ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")
NAMES = (*ARITHMETIC, "eq", "ne", "lt", "le", "gt", "ge", "and", "or")
OPERATORS = [*(getattr(operator, f"__{name}__") for name in NAMES), np.maximum, np.arctan2]
UFUNCS = [
    *(np.add, np.subtract, np.multiply, np.divide, np.floor_divide, np.remainder, np.power),
    *(np.equal, np.not_equal, np.less, np.less_equal, np.greater, np.greater_equal),
    *(np.logical_and, np.logical_or),
]
from_zero = y.reset_index(drop=True)
PAIRS = [
    *(("column, one", each, q) for each in (y, y.to_numpy(), y.tolist())),
    ("vector, one", res, q),
    ("matrix, one", X, q),
    *(("vector, column", res, each) for each in (y, from_zero, y.to_numpy(), y.tolist())),
    ("lagged", res.iloc[1:], res.iloc[:-1]),
    *(("down", ci, each) for each in (b, pd.Series(b), b.to_numpy(), b.tolist())),
    ("down", ci.to_numpy(), b),
    ("square", V, se),
    ("rows", X, res),
    ("rows, column", X, from_zero),
    ("frame, vector", cars.head(6), res),
    ("lagged matrix", X.iloc[1:], X.iloc[:-1]),
    ("lagged matrix", X.iloc[1:], pd.DataFrame(X.iloc[:-1].to_numpy())),
    ("across", X, b),
    ("across", pd.DataFrame(X), b),
    ("dropped rows", air["Wind"], lm("Ozone ~ Wind", air).residuals()),
    ("dropped rows", air["Wind"], lm("Ozone ~ Wind", air.to_dict("list")).residuals()),
    ("logical", res > 0, y > 5),
]


def flat(*values):
    frames = (pd.DataFrame(each).astype("Float64") for each in values)
    return np.concatenate([each.to_numpy(float, na_value=np.nan).ravel("F") for each in frames])


@pytest.mark.parametrize(("name", "x", "z"), PAIRS, ids=[each[0] for each in PAIRS])
@np.errstate(all="ignore")
def test_every_operator_either_way_round(r, name, x, z):
    expected = r.numbers(name)
    for function, row in [
        *zip(OPERATORS, expected, strict=True),
        *zip(UFUNCS, expected, strict=False),
    ]:
        if name == "logical" and function in (operator.floordiv, np.floor_divide, np.arctan2):
            continue  # R has NA for 1L %/% 0L, and numpy takes logicals as half precision.
        actual = flat(function(x, z), function(z, x))
        np.testing.assert_allclose(actual, row, rtol=1e-9, err_msg=str(function))


@pytest.mark.parametrize(("name", "x", "z"), PAIRS[:-1], ids=[each[0] for each in PAIRS[:-1]])
def test_in_place(r, name, x, z):
    changed = np.array(x, float) if isinstance(x, list | np.ndarray) else x.astype(float)
    changed -= z
    np.testing.assert_allclose(flat(changed), np.split(r.numbers(name)[1], 2)[0], rtol=1e-9)


def test_in_place_changes_the_users_own_object_and_never_a_record():
    frame = same = cars.head(6).astype(float)
    frame -= res
    assert frame is same
    report = m.summary()
    table, before = report.coefficients, repr(report)
    table *= 2
    assert repr(report) == before


def test_outcomes_print_as_in_r(r):
    known = {**globals(), "r": res, "H": contr_helmert(4)}
    for code in r.texts:
        r.assert_prints(code, console_text(eval(code, known)))


@pytest.mark.parametrize(
    ("x", "z", "cause"),
    [
        (res, res.sort_values(), "another order"),
        (y.sort_values(ascending=False), res, "another order"),
        (ci, b.iloc[::-1], "another order"),
        (X, b.iloc[::-1], "another order"),
        (V, V.iloc[:, ::-1], "another order"),
        (b, lm("dist ~ speed + I(speed^2)", cars).coef(), "do not fit"),
        (b, [1, 2, 3], "do not fit"),
        (res, y.head(3), "do not fit"),
        (y, m.predict({"speed": [10, 20]}), "do not fit"),
        (X, V, "do not fit"),
        (X, np.ones(3), "do not fit"),
    ],
)
def test_what_does_not_fit_is_refused(x, z, cause):
    for function in (operator.sub, operator.gt, np.maximum, operator.isub):
        for operands in ((x, z), (z, x))[: 1 + isinstance(z, pd.Series | pd.DataFrame)]:
            with pytest.raises(RegressError, match=cause):
                function(*operands)


def test_products_that_do_not_fit_are_refused():
    with pytest.raises(RegressError, match="6 x 2 matrix by a vector of 6"):
        X @ res
    with pytest.raises(RegressError, match="another order"):
        X @ b.iloc[::-1]


def test_one_element_is_a_number():
    import matplotlib.pyplot as plt

    number = q.iloc[0]
    assert (int(q), float(q), f"{q:.1f}") == (int(number), number, f"{number:.1f}")
    assert range(round(q)) == range(round(number))
    assert q > 1 and not q > 100
    assert np.linspace(0, q, 3).tolist() == [0, number / 2, number]
    assert np.ravel(plt.axvline(q).get_xdata()).tolist() == [number, number]
    abline(h=q)
    assert np.ravel(plt.gca().lines[-1].get_ydata()).tolist() == [number, number]
    assert cars.assign(c=q)["c"].tolist() == [number] * 50
    assert float(V.iloc[:1, :1]) == V.iloc[0, 0]
    with pytest.raises(TypeError, match="whole"):
        range(q)
    with pytest.raises(TypeError, match="one element"):
        int(b)


@pytest.mark.parametrize("index", [[0, 1, 2], [3, 1, 2], ["a", "b", "c"], [7, 7, 8]])
@pytest.mark.parametrize("container", [dict, pl.DataFrame])
def test_row_numbers_never_realign(r, index, container):
    d = pd.DataFrame({"speed": [10.0, 15, 20]}, index)
    new = container({"speed": d["speed"].to_numpy()})
    predicted = m.predict(new)
    d["p"] = predicted
    d["copied"] = pickle.loads(pickle.dumps(copy.deepcopy(predicted)))
    d["added"] = 0 * d["speed"] + predicted * 1
    d[["fit", "lwr", "upr"]] = m.predict(new, interval="confidence")
    d["column"] = m.predict(new, interval="confidence")["fit"]
    d.loc[d["speed"] > 0, "masked"] = predicted
    for name in ("p", "copied", "added", "fit", "column", "masked"):
        r.assert_close("predicted", d[name])
    assert len(d[d["speed"] < predicted]) == 3
    with pytest.raises(RegressError, match="without labels"):
        cars.assign(p=predicted)


def test_rows_dropped_from_unlabelled_data_keep_their_places():
    d = air.reset_index(drop=True)
    d["r"] = lm("Ozone ~ Wind", air.to_dict("list")).residuals()
    np.testing.assert_allclose(d["r"], gappy)


def test_row_numbers_are_still_labels_when_asked_for():
    predicted = m.predict({"speed": [10, 20, 15]})
    assert predicted.reindex([3, 1, 2]).tolist() == predicted.loc[[3, 1, 2]].tolist()
    assert predicted.reindex(predicted.sort_values().index).is_monotonic_increasing


def test_row_numbers_beside_a_frame_from_zero():
    d = pd.DataFrame({"speed": [10.0, 15, 20]})
    predicted = m.predict({"speed": d["speed"].to_numpy()})
    d["fit"] = m.augment(newdata=d.to_dict("list"))[".fitted"]
    np.testing.assert_array_equal(d["fit"], predicted)
    assert d.loc[predicted > 30, "speed"].tolist() == [15, 20]
    with pytest.raises(RegressError, match="without labels"):
        pd.concat([d, predicted], axis=1)
