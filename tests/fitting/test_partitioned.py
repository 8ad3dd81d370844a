"""A Dask fit must print what the pandas fit prints, which other tests hold to R's text."""

import pickle
import threading
import time
from itertools import pairwise

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from dask.distributed import Client, LocalCluster

from regress import (
    RegressError,
    anova,
    confint,
    data,
    fitted,
    lm,
    predict,
    residuals,
    sumary,
    summary,
)
from regress.fitting.partitioned import sketches


@pytest.fixture(scope="module")
def penguins():
    frame = data("penguins").rename(columns=lambda name: name.removesuffix("_mm"))
    frame["isle"] = frame["island"].astype(str)
    frame["day"] = pd.Timestamp("2020-01-01") + pd.to_timedelta(frame.index % 40, unit="D")
    frame["row"] = np.sqrt(frame.index.to_numpy())
    return frame


def split(frame):
    """Sorted by species, so partitions lack levels; one is empty and one has a single row."""
    cuts = [0, 100, 100, 101, 200, len(frame)]
    parts = [dask.delayed(frame.iloc[a:b]) for a, b in pairwise(cuts)]
    return dd.from_delayed(parts, meta=frame.head(0))


def text(formula, d, **arguments):
    m = lm(formula, d, **arguments)
    return [repr(each) for each in (summary(m), sumary(m), anova(m), confint(m), m.logLik())]


@pytest.mark.parametrize(
    ("right", "arguments"),
    [
        ("flipper_length * species + sex", {}),
        ("isle + log(bill_depth) + day", {"weights": "1 / bill_length", "subset": "year > 2007"}),
        ("scale(bill_depth) + poly(row, 3) + factor(year)", {"offset": "2 * row"}),
        ("I((row - mean(row)) / sd(row)) + cut(bill_depth, 3) + I(day - min(day))", {}),
        ("poly(row - mean(row), 2) + bs(row, knots = 9)", {}),
        ("relevel(factor(isle), 'Dream') + ifelse(row > 9, 'b', 'a') + C(sex, sum)", {}),
        ("species + isle %in% species + I(year %in% c(2007, 2009))", {"weights": "year - 2007"}),
        ("year + poly(row, 6, raw = TRUE)", {}),
    ],
)
def test_prints_what_the_pandas_fit_prints(penguins, right, arguments):
    formula = f"body_mass_g ~ {right}"
    assert text(formula, split(penguins), **arguments) == text(
        formula, penguins.copy(), **arguments
    )


def test_few_rows_and_several_responses(penguins):
    for formula, subset in (("bill_depth ~ row", "row < 2.5"), ("cbind(row, year) ~ sex", None)):
        texts = [repr(summary(lm(formula, d, subset))) for d in (split(penguins), penguins)]
        assert texts[0] == texts[1]


def test_categories_that_each_partition_made_itself_are_sorted(penguins):
    d = split(penguins).astype({"isle": "category"})
    assert list(lm("row ~ isle", d).coef().index) == ["(Intercept)", "isleDream", "isleTorgersen"]


@pytest.mark.parametrize(
    ("first", "second", "ordered", "merged"),
    [
        ("cb", "ba", False, "abc"),
        ("ca", "cba", False, "cba"),
        ("cba", "abc", False, "cba"),
        ("ca", "cba", True, "cba"),
        ("cba", "abc", True, None),
        ("ab", "bc", True, None),
    ],
)
def test_categories_that_differ_between_partitions_are_merged(first, second, ordered, merged):
    parts = [
        pd.DataFrame({"g": pd.Categorical([*each * 2], [*each], ordered)})
        for each in (first, second)
    ]
    parts = [part.assign(y=np.sqrt(np.arange(len(part)) + i)) for i, part in enumerate(parts)]
    declared = dd.from_map(lambda i: parts[i], [0, 1], meta=parts[0].head(0))
    d = declared.assign(g=declared["g"].cat.as_unknown())
    if set(second) - set(first):
        with pytest.raises(RegressError, match="as_unknown"):
            lm("y ~ g", declared)
    if merged is None:
        with pytest.raises(RegressError, match="do not agree"):
            lm("y ~ g", d)
        return
    whole = pd.concat(parts).astype({"g": str})
    whole["g"] = pd.Categorical(whole["g"], [*merged], ordered)
    for formula in ("y ~ g", "y ~ as.numeric(g)"):
        assert repr(lm(formula, d).coef()) == repr(lm(formula, whole).coef())


def changing(change):
    """A frame of two partitions, and a switch after which `change` is applied to each."""
    frame = pd.DataFrame({"y": np.sin(np.arange(40)), "x": np.arange(40.0), "g": ["a", "b"] * 20})
    reads, limit = [], [np.inf]

    def read(start):
        reads.append(start)
        part = frame.iloc[start : start + 20]
        return change(part) if len(reads) > limit[0] else part

    return dd.from_map(read, [0, 20], meta=frame.head(0)), limit


@pytest.mark.parametrize(
    "change",
    [
        lambda part: part.iloc[:5],
        lambda part: part.iloc[:0],
        lambda part: part.assign(y=-part["y"]),
        lambda part: part.assign(y=part["y"].to_numpy()[::-1]),
        lambda part: part.assign(g=part["g"].to_numpy()[::-1]),
    ],
)
def test_data_that_changes_after_the_fit_is_refused(change):
    d, limit = changing(change)
    m = lm("y ~ x + g", d)
    limit[0] = 0
    for later in (lambda: repr(summary(m)), residuals(m).compute, fitted(m).compute):
        with pytest.raises(RegressError, match="other rows"):
            later()


@pytest.mark.parametrize("right", ["scale(x)", "x + g"])
def test_data_that_changes_during_the_fit_is_refused(right):
    d, limit = changing(lambda part: part.assign(x=part["x"] + 1))
    limit[0] = 2
    with pytest.raises(RegressError, match="other rows"):
        lm(f"y ~ {right}", d)


def test_rows_may_come_in_another_order():
    d, limit = changing(lambda part: part.iloc[::-1])
    m, whole = lm("y ~ x", d), lm("y ~ x", d.compute())
    limit[0] = 0
    np.testing.assert_allclose(residuals(m).compute().sort_index(), residuals(whole))


def test_parquet_files_that_dask_joins_and_that_are_then_rewritten(tmp_path):
    frame = pd.DataFrame(np.random.default_rng(1).normal(size=(60, 12)), columns=[*"abcdefghijxy"])
    dd.from_pandas(frame, 6).to_parquet(tmp_path)
    d = dd.read_parquet(tmp_path)
    m = lm("y ~ x", d)
    for lazy in (residuals(m).compute(), d.assign(r=residuals(m)).compute()["r"]):
        np.testing.assert_allclose(lazy, residuals(lm("y ~ x", frame)))
    dd.from_pandas(frame + 1, 6).to_parquet(tmp_path)
    with pytest.raises(RegressError, match="other rows"):
        residuals(m).compute()


def test_a_difference_of_times_needs_its_unit():
    start, hours = pd.Timestamp("2020-01-01 08:00"), np.array([1, 2, 5, 9])
    frame = pd.DataFrame({"y": hours, "a": start, "b": start + pd.to_timedelta(hours, "h")})
    d = dd.from_pandas(frame, 2)
    for term in ("I(b - a)", "I(y / mean(b - a))"):
        with pytest.raises(RegressError, match="name the unit"):
            lm(f"y ~ {term}", d)
    assert lm("y ~ difftime(b, a, units = 'hours')", d).coef().iloc[1] == pytest.approx(1)
    assert list(lm("y ~ I(b - a)", frame).predict(d).compute()) == pytest.approx(hours)


def test_long_ids_stay_apart():
    ids = pd.array([2**53, 2**53 + 1, None, 2**53 + 2] + [2**53 + 1] * 4, "Int64")
    frame = pd.DataFrame({"y": np.arange(1.0, 9), "id": ids})
    fits = [lm("y ~ factor(id)", each) for each in (dd.from_pandas(frame, 2), frame)]
    assert repr(fits[0].coef()) == repr(fits[1].coef())


def test_per_row_results_are_lazy(penguins):
    formula = "body_mass_g ~ scale(flipper_length) + sex"
    d = split(penguins)
    whole, parted = (lm(formula, each, na_action="na.exclude") for each in (penguins, d))
    pairs = [(verb(parted), verb(whole)) for verb in (residuals, fitted, predict)]
    for model in (whole, parted):
        pairs.append(
            (predict(model, d, interval="pred"), predict(whole, penguins, interval="pred"))
        )
    pairs.append((predict(parted, d, se_fit=True)["se.fit"], predict(whole, se_fit=True)["se.fit"]))
    for lazy, expected in pairs:
        assert dask.is_dask_collection(lazy)
        assert lazy.compute().index.equals(expected.index)
        np.testing.assert_allclose(lazy.compute(), expected, rtol=1e-9)
    stored = pickle.dumps(parted)
    restored = pickle.loads(stored)
    assert b"Torgersen" not in stored
    assert repr(summary(restored)) == repr(summary(parted))
    with pytest.raises(RegressError, match="copy does not keep"):
        residuals(restored)
    assert repr(restored.update(data=d)) == repr(lm(formula, d, na_action="na.exclude"))
    assert repr(predict(restored, penguins.head())) == repr(predict(whole, penguins.head()))


def test_models_are_compared_only_on_the_same_rows(penguins):
    d = split(penguins.dropna())
    tables = [anova(lm("row ~ 1", each), lm("row ~ sex", each)) for each in (d, penguins.dropna())]
    assert repr(tables[0]) == repr(tables[1])
    with pytest.raises(RegressError, match="different rows"):
        anova(lm("row ~ 1", d, "row != 1"), lm("row ~ sex", d, "row != 4"))


@pytest.mark.parametrize(
    "term",
    [
        "sample(row)",
        "median(row)",
        "ns(row, 3)",
        "cumsum(row)",
        "row[1]",
        "rnorm(1)",
        "c(1, 2)",
        "twice(row)",
    ],
)
def test_terms_that_need_the_whole_column_are_refused_by_name(penguins, term):
    with pytest.raises(RegressError, match="Dask") as refusal:
        lm(f"year ~ I(row * {term})", split(penguins), env={"twice": lambda x: 2 * x})
    assert str(refusal.value).startswith(term)


@pytest.mark.parametrize(
    ("formula", "arguments", "words"),
    [
        ("row ~ yaer", {}, "Did you mean 'year'"),
        ("row ~ year", {"subset": "year"}, "condition"),
        ("row ~ year", {"subset": "year < 0"}, "no usable rows"),
        ("row ~ year", {"weights": np.ones(344)}, "expression"),
        ("row ~ log(row - 1)", {}, "infinite in row 1"),
        ("isle ~ year", {}, "numeric"),
    ],
)
def test_bad_input(penguins, formula, arguments, words):
    with pytest.raises(RegressError, match=words):
        lm(formula, split(penguins), **arguments)


@pytest.mark.parametrize(
    ("right", "passes"), [("x", 1), ("x + g", 2), ("scale(x)", 2), ("poly(x, 2)", 3)]
)
def test_reads_only_the_columns_used_in_the_documented_passes(right, passes):
    frame = pd.DataFrame(
        {"y": np.sin(np.arange(40)), "x": np.arange(40.0), "g": ["a", "b"] * 20, "z": 0}
    )
    reads = []

    def read(start, columns=None):
        reads.append(columns)
        return frame.iloc[start : start + 20][columns or list(frame)]

    with dask.config.set(scheduler="sync"):
        lm(f"y ~ {right}", dd.from_map(read, [0, 20], meta=frame.head(0)))
    assert len(reads) == 2 * passes
    assert all(columns and "z" not in columns for columns in reads)


def test_quantiles_stay_exact_when_they_take_several_passes(monkeypatch):
    monkeypatch.setattr(sketches, "_GATHERED", 3)
    values = np.random.default_rng(1).normal(size=999).round(1) + [0, 1e-9, 1e-13] * 333
    probs = np.linspace(0, 1, 8)

    def run(measure, merge):
        return merge(measure(values[:400]), measure(values[400:]))

    np.testing.assert_allclose(
        sketches.exact_quantiles(999, probs, run), np.quantile(values, probs), rtol=1e-15
    )


def test_on_a_cluster_that_loses_a_worker(penguins):
    def slowly(part):
        time.sleep(0.05)
        return part

    formula = "body_mass_g ~ flipper_length + species"
    settings = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with LocalCluster(**settings) as cluster, Client(cluster):
        d = dd.from_pandas(penguins, npartitions=12).map_partitions(slowly, meta=penguins.head(0))
        stop = threading.Timer(0.2, cluster.scale, [1])
        stop.start()
        found = text(formula, d)
        stop.join()
        with pytest.raises(RegressError, match="infinite"):
            lm("row ~ log(row - 1)", d)
    assert found == text(formula, penguins.copy())
