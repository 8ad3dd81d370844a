"""What holds for all the general functions: results compute, slips are named, data stay whole."""

import contextlib
import copy
import inspect
import io
import pickle
import random
import re
import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pytest

import regress as R

OURS = re.compile(
    r"regress\.(base\.(?!algebra|arrays|grouping|multivariate)|.*subsetting|.*argument_)"
)
cars = R.data("cars")
gaps = pd.DataFrame({"x": [3.0, 1, np.nan, 7], "y": [1.0, 2, 5, 3], "g": ["a", "b", "a", None]})


@pytest.mark.parametrize(
    ("formula", "python"),
    [
        ("cor(speed, dist, method = 'spearman')", lambda x, y: R.cor(x, y, method="spearman")),
        ("mad(speed, constant = 1)", lambda x, _: R.mad(x, constant=1)),
        ("IQR(dist, type = 6)", lambda _, y: R.IQR(y, type=6)),
        ("rank(speed, ties = 'last')", lambda x, _: R.rank(x, ties_method="last")),
        ("ns(speed, df = 1)", lambda x, _: np.ravel(R.ns(x, df=1))),
    ],
)
def test_a_formula_and_python_get_the_same(formula, python):
    expected = np.asarray(python(cars["speed"], cars["dist"])) * cars["speed"].to_numpy()
    np.testing.assert_allclose(R.transform(cars, z=f"{formula} * speed")["z"], expected)


def test_a_fit_loads_only_the_functions_that_it_calls():
    script = (
        "import sys; from regress import lm, data; lm('dist ~ log(speed)', data('cars'));"
        "print(*(m for m in sys.modules if m.startswith('regress.base.')))"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "regress.base.maths" in loaded.split()
    assert not re.search("sharing|strings|tabular|splines", loaded)


@pytest.mark.parametrize("index", [range(4), range(1, 5), list("wxyz")])
def test_results_line_up_when_assigned(index):
    frame = gaps.set_axis(index)
    frame["scaled"] = R.scale(frame["y"])
    frame[["p1", "p2"]] = R.poly(frame["y"], 2, raw=True)
    frame["f"] = R.as_factor(frame["g"])
    frame["r"] = R.c(R.residuals(R.lm("y ~ 1", frame)))
    np.testing.assert_allclose(frame["scaled"], (gaps["y"] - 2.75) / gaps["y"].std())
    assert frame["p2"].tolist() == [1, 4, 25, 9]
    assert frame["f"].cat.codes.tolist() == [0, 1, 0, -1]
    np.testing.assert_allclose(frame["r"], gaps["y"] - 2.75)


@pytest.mark.parametrize("rearrange", [R.sort, R.rev, lambda r: R.c(np.nan, R.head(r, -1))])
def test_assignment_does_not_undo_an_order(rearrange):
    gala = R.data("gala")
    with pytest.raises(R.RegressError, match="to_numpy"):
        gala["r"] = rearrange(R.residuals(R.lm("Species ~ Area", gala)))


def test_single_values_give_python_scalars():
    results = [R.sum_([True, True]), R.round_(2.567, 1), R.paste("a", 1), R.is_na(1), R.max_("a")]
    assert [(type(each), each) for each in results] == [
        *((int, 2), (float, 2.6), (str, "a 1"), (bool, False), (str, "a"))
    ]
    assert not R.all_equal(1, 2)


def test_times_keep_their_zone():
    times = pd.to_datetime(["2020-07-02 10:00", "2020-01-01 09:00"]).tz_localize("Europe/Paris")
    assert list(R.sort(times)) == sorted(times)
    assert R.min_(times) == times[1]
    assert R.data_frame(t=times)["t"].tolist() == list(times)


def test_writing_to_a_result_leaves_the_data_alone():
    column, frame = np.array([1.0, 2.0]), cars.copy()
    for function in (R.c, R.as_numeric, R.as_vector, R.rev, R.head, R.unname, R.na_omit, R.drop):
        function(column)[0] = 99
    for function in (R.head, R.data_frame, R.as_data_frame, R.cbind, R.rbind, R.subset, R.unique):
        result = function(frame)
        result.iloc[0, 0] = 99
    assert column.tolist() == [1, 2]
    assert frame.equals(cars)


def test_a_basis_serves_a_model_and_survives_copying():
    basis = R.bs(cars["speed"], df=4)
    fit = R.lm("dist ~ basis", cars)
    np.testing.assert_allclose(fit.coef(), R.lm("dist ~ bs(speed, df = 4)", cars).coef())
    for each in (pickle.loads(pickle.dumps(basis)), copy.deepcopy(basis)):
        assert repr(each) == repr(basis)
        np.testing.assert_allclose(R.predict(each, cars["speed"].iloc[:3]), basis.iloc[:3])


def test_r_expressions_pick_rows_and_columns():
    limit = 1  # noqa: F841
    assert R.subset(gaps, "x > limit", select="-g").equals(gaps.loc[[0, 3], ["x", "y"]])
    assert R.subset(gaps, select="y:g").equals(gaps[["y", "g"]])
    assert R.transform(gaps, x="y", y="x")["y"].equals(gaps["x"])


def test_bare_arguments_are_named_as_written():
    model, n, row, fitted, scale = R.lm("dist ~ speed", cars), 1, np.ones(2), R.fitted, R.scale
    frame = R.data_frame(cars["speed"], fitted(model), n, scale(cars["dist"]), scale(cars))
    assert list(R.as_data_frame(fitted(model))) == ["fitted(model)"]
    assert list(frame) == ["cars.speed", "fitted.model.", "n", "scale.cars.dist.", "speed", "dist"]
    assert list(R.cbind(1, n, row, row + 1)) == ["", "n", "row", ""]
    assert R.rownames(R.rbind(*[row, row])) is None
    assert R.rownames(R.lapply({"a": row}, R.rbind)["a"]) is None


def test_polars_frames():
    frame = pl.DataFrame({name: cars[name].to_numpy() for name in cars})
    for function in (R.cor, R.summary, R.scale, R.head, R.dim):
        assert repr(function(frame)) == repr(function(cars))


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (lambda: R.cbind([1, 2, 3], [1, 2]), "cannot fit 2 rows to 3"),
        (lambda: R.rbind(cars, gaps[["x", "y"]]), "'x', 'y' is not among"),
        (lambda: R.data_frame(a=[1, 2, 3], b=[1, 2]), "a has 3, b has 2"),
        (lambda: R.cbind(cars, z=1, stringsAsFactors=False), "not supported"),
        (lambda: R.matrix([1, 2, 3], 2), "do not fill"),
        (lambda: R.set_rownames(gaps, ["a", "a", "b", "c"]), "must not repeat"),
        (lambda: R.set_colnames(cars, "a"), "1 names for 2 columns"),
        (lambda: R.seq(1, 5, by=-1), "do not lead"),
        (lambda: R.which([0, 1]), "must be a condition"),
        (lambda: R.sort(cars), "pick a column"),
        (lambda: R.subset(cars, "sped > 1"), "Did you mean 'speed'"),
        (lambda: R.subset(cars, "speed"), "must be a condition"),
        (lambda: R.transform(cars, z=[1, 2]), "2 values for 50 rows"),
        (lambda: R.merge(cars, cars, by="sped"), "Did you mean 'speed'"),
        (lambda: R.sprintf("%d", 1.5), "whole numbers"),
        (lambda: R.sprintf("%s and %s", "a"), "too few"),
        (lambda: R.sprintf("5%"), "write %%"),
        (lambda: R.gsub("(", "", "a"), "not a regular expression"),
        (
            lambda: R.ifelse(
                cars["dist"] > 9, R.sort(R.fitted(R.lm("dist ~ I(-speed %% 3)", cars))), 0
            ),
            "another order",
        ),
        (lambda: R.rep(1, 1e9), "limit"),
        (lambda: R.seq(0, 1, by=1e-12), "limit"),
        (lambda: R.matrix(0, 1e6, 1e6), "limit"),
        (lambda: R.expand_grid(*[range(1000)] * 3), "limit"),
        (lambda: R.combn(60, 30), "limit"),
        (lambda: R.merge({"k": np.zeros(20_000)}, {"k": np.zeros(20_000)}), "limit"),
        (lambda: R.paste("a" * 100_000, range(20_000)), "at most"),
        (lambda: R.sprintf("%99999999d", 1), "at most"),
    ],
)
def test_a_slip_is_named(action, words):
    with pytest.raises(R.RegressError, match=words):
        action()


def test_arbitrary_arguments_raise_only_our_errors():
    values = [
        *(2, -1, 0.5, np.nan, np.inf, None, True, "a", [], [1, 2, 3, 4], [[1, 2], [3]], np.eye(2)),
        *(gaps, gaps.iloc[:0], gaps["g"], R.factor(gaps["g"]), R.c(a=1), {"a": 1, "b": [1, 2]}),
    ]
    draw, raw = random.Random(1), {}
    for name in (name for name, home in R._HOMES.items() if OURS.match(home)):
        parameters = inspect.signature(getattr(R, name)).parameters.values()
        count = sum(
            each.default is each.empty and each.kind < each.KEYWORD_ONLY for each in parameters
        )
        options = [each.name for each in parameters if each.default is not each.empty]
        for round in range(6):
            named = {draw.choice(options): draw.choice(values)} if options and round > 2 else {}
            given = draw.choices(values, k=count)
            with warnings.catch_warnings(), contextlib.redirect_stdout(io.StringIO()):
                warnings.simplefilter("ignore", R.RegressWarning)
                try:
                    getattr(R, name)(*given, **named)
                except R.RegressError:
                    pass
                except Exception as error:
                    raw[f"{name}(*{given}, **{named})"] = error
    assert not raw


def test_lists_join_as_lists():
    parts = R.lapply({"a": [1, 2], "b": [3, 4]}, R.rev)
    joined = R.c(parts, z=cars)
    assert list(joined) == ["a", "b", "z"]
    assert joined["b"].tolist() == [4, 3]
    assert [np.size(each) for each in R.c(R.lapply([[1, 2], [3]], R.rev), 5)] == [2, 1, 1]
