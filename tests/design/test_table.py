import datetime
import re
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

from regress import DataError, factor, lm
from regress.design.table import Table

Y = [1.0, 3, 2, 5, 4, 7, 9, 8]
NUMBERS = [1, 2, 3, 4, 5, 6, 7, 120]
GAPPED = [1, None, *NUMBERS[2:]]
WORDS = ["b", "A", None, "b", "A", "b", "c", "c"]
FLAGS = [True, False, None, True, False, False, True, True]
DAYS = [datetime.date(1970, 1, 1) + datetime.timedelta(each) for each in NUMBERS]


def fit(column, right="x"):
    return dict(lm(f"y ~ {right}", pd.DataFrame({"y": Y, "x": column})).coef())


def series(values, dtype):
    if "pyarrow" in dtype:
        pytest.importorskip("pyarrow", exc_type=ImportError)
    return pd.Series(values, dtype=dtype)


@pytest.mark.parametrize(
    "dtype",
    ["int8", "uint8", "float16", "float32", "Int8", "object", "Sparse[int]", "int8[pyarrow]"],
)
def test_numbers_of_any_dtype_are_doubles(dtype):
    right = "x * I(-x * x)"
    assert fit(series(NUMBERS, dtype), right) == fit(np.array(NUMBERS, float), right)


@pytest.mark.parametrize(
    ("values", "dtype"),
    [
        *((GAPPED, dtype) for dtype in ("Int16", "Float64", "double[pyarrow]")),
        *((WORDS, dtype) for dtype in ("string", "category", "string[pyarrow]")),
        *((FLAGS, dtype) for dtype in ("boolean", "category", "bool[pyarrow]")),
    ],
)
def test_gaps_of_any_dtype_are_na(values, dtype):
    assert fit(series(values, dtype)) == fit(pd.Series(values, dtype=object))


def test_objects_may_mix_kinds_of_number():
    assert fit([Decimal(1), pd.NA, np.int8(3), 4.0, *NUMBERS[4:]]) == fit(GAPPED)


def test_an_ordered_arrow_dictionary_keeps_its_order():
    arrow = pytest.importorskip("pyarrow", exc_type=ImportError)
    column = pd.Categorical(WORDS, ["c", "A", "b"], ordered=True)
    assert fit(pd.arrays.ArrowExtensionArray(arrow.array(column))) == fit(column)


@pytest.mark.parametrize("dtype", ["object", "datetime64[s]", "datetime64[ns]", "date32[pyarrow]"])
def test_dates_count_days(dtype):
    assert fit(series(DAYS, dtype)) == fit(NUMBERS)


def test_durations_count_days_and_times_count_seconds():
    assert fit(pd.to_timedelta(NUMBERS, "D")) == fit(NUMBERS)
    assert fit(pd.to_datetime(NUMBERS, unit="s")) == fit(NUMBERS)


def test_dates_may_be_centuries_old():
    old = [datetime.date(1500 + i % 2, 1, 1) for i in range(7)]
    assert list(fit([*old, None], "factor(x)")) == ["(Intercept)", "factor(x)1501-01-01"]


def test_times_are_read_and_written_in_their_own_zone():
    times = pd.date_range("2020-01-01", periods=8, freq="6h", tz="Asia/Tokyo")
    assert fit(times, "I(x >= '2020-01-02')")["(Intercept)"] == pytest.approx(np.mean(Y[:4]))
    assert fit(times, "factor(weekdays(x))")["(Intercept)"] == pytest.approx(np.mean(Y[4:]))


@pytest.mark.parametrize("values", [GAPPED, WORDS, FLAGS, DAYS])
@pytest.mark.parametrize("container", [dict, pl.DataFrame])
def test_dicts_and_polars_give_the_same_fit(container, values):
    model = lm("y ~ x", container({"y": Y, "x": values}))
    assert dict(model.coef()) == fit(values)
    assert model.fitted().index[-1] == len(Y)


def test_a_polars_enum_keeps_its_order():
    frame = pl.DataFrame({"y": Y, "x": pl.Series(WORDS, dtype=pl.Enum(["c", "A", "b"]))})
    assert dict(lm("y ~ x", frame).coef()) == fit(pd.Categorical(WORDS, ["c", "A", "b"]))


@pytest.mark.parametrize("keys", [[list("aabbccdd")], [list("aabbccdd"), [1, 2] * 4]])
def test_any_index_labels_the_rows(keys):
    frame = pd.DataFrame({"y": Y, "x": GAPPED}).set_index(keys)
    model = lm("y ~ x", frame, weights=frame["y"] * 0 + 1)
    assert dict(model.coef()) == pytest.approx(fit(GAPPED))
    assert list(model.fitted().index) == list(frame.index.delete(1))


@pytest.mark.parametrize("rows", [8, 60_000])
def test_editing_the_frame_does_not_change_the_fit(rows):
    frame = pd.DataFrame({"y": np.resize(Y, rows), "x": np.arange(float(rows))})
    frame["g"] = pd.Categorical(np.resize(["a", "b"], rows))
    expected = np.array(lm("y ~ x + g", frame.copy()).residuals())
    model = lm("y ~ x + g", frame)
    frame.loc[0, ["y", "x", "g"]] = 99.0, 99.0, "b"
    np.testing.assert_array_equal(model.residuals(), expected)


@pytest.mark.skipif(pd.__version__ < "3", reason="pandas 2 does not copy on write")
def test_a_large_column_is_not_copied():
    frame = pd.DataFrame({"x": np.zeros(60_000)})
    assert np.shares_memory(Table(frame)["x"], frame["x"].to_numpy())


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (pd.DataFrame([[1, 2, 3]], columns=list("yxx")), "2 columns named 'x'"),
        ({"y": Y, "x": [1, 2]}, "'x' has 2 values, but another has 8"),
        ({"y": Y, "x": [1j] * 8}, "type complex"),
        ({"y": Y, "x": [[1]] * 8}, "type list"),
        (pd.DataFrame({"y": Y, "x": [10**400] * 8}, dtype=object), "too large"),
        ({"y": pd.Series(Y), "x": pd.Series(Y)[::-1]}, "in another order"),
        ({"y": [], "x": []}, "no rows"),
        (pl.LazyFrame({"y": Y}), "call .collect()"),
        ("gala", 'data("gala")'),
        (np.zeros((2, 2)), "must be a data frame"),
    ],
)
def test_refusals(given, message):
    with pytest.raises(DataError, match=re.escape(message)):
        lm("y ~ x", given)


@pytest.mark.parametrize("dtype", ["Int64", "UInt64", "int64[pyarrow]", object])
def test_long_ids_with_a_gap_stay_apart(dtype):
    ids = [2**53, 2**53 + 1, 2**53 + 2]
    frame = pd.DataFrame({"y": [1, 2, 4, 1, 2, 4, 9], "id": pd.array([*ids, *ids, None], dtype)})
    model = lm("y ~ 0 + factor(id)", frame)
    assert list(model.coef().index) == [f"factor(id){each}" for each in ids]
    for new in (frame.head(3), frame.tail(4), {"id": ids}):
        assert list(model.predict(new))[:3] == pytest.approx([1, 2, 4])
    with pytest.raises(DataError, match="new level"):
        model.predict({"id": [2**53 - 1]})
    assert list(factor(frame["id"]).dtype.categories) == list(map(str, ids))


@pytest.mark.parametrize("dtype", ["float32", "Float32", "float[pyarrow]"])
@pytest.mark.parametrize(
    ("right", "subset"),
    [
        ("1", "x <= 0.2"),
        ("1", "x %in% c(0.1, 0.7) | x == max(x)"),
        ("I(0.2 >= x)", None),
        ("factor(x)", None),
        ("cut(x, c(0, 0.2, 0.7, 1))", None),
        ("cut(x, quantile(x, 0:2 / 2), include.lowest = TRUE)", None),
        ("findInterval(x, c(0.2, 0.7))", None),
    ],
)
def test_single_precision_meets_typed_numbers_as_doubles_do(dtype, right, subset):
    doubles = pd.DataFrame({"x": [0.1, 0.2, 0.3, 0.7, 0.9] * 2, "y": np.sqrt(np.arange(10))})
    singles = doubles.astype({"x": dtype})
    found, expected = (lm(f"y ~ {right}", each, subset) for each in (singles, doubles))
    assert repr(found.coef()) == repr(expected.coef())
    for new in (singles, doubles):
        assert list(found.predict(new)) == pytest.approx(list(expected.predict(doubles)))
