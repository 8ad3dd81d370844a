import copy
import pickle
import re

import numpy as np
import pandas as pd
import pytest

from regress import DataError, FormulaError, lm

NEW = pd.DataFrame({"wt": [1, 3.1, 6], "hp": [40, 150, 400], "cyl": [8, 6, 8], "am": [1, 0, 0]})


@pytest.mark.filterwarnings("ignore:some values lie beyond")
def test_what_was_learned_is_replayed_on_any_rows(r, cars):
    for right in r.values:
        model = pickle.loads(pickle.dumps(lm(f"mpg ~ {right}", cars, env={"cars": cars})))
        r.assert_close(right, model.predict(NEW), rtol=1e-8)
        r.assert_close(right, [model.predict(NEW.iloc[[i]]) for i in range(3)], rtol=1e-8)


@pytest.mark.parametrize(
    "term",
    [
        *("rank(wt)", "cumsum(wt)", "ave(wt, cyl)", "cummax(hp)", "duplicated(hp)", "rev(wt)"),
        *("I(wt * 1:length(wt))", "I(wt * c(1, -1))", "I(wt * cars$hp)", "I(wt + rnorm(32))"),
        *("c(NA, head(wt, -1))", "match(cyl, unique(cyl))", "ns(rank(wt), 2)", "centred(wt)"),
        *("offset(cumsum(wt))", "I(hp %in% (cyl + 104))"),
    ],
)
def test_a_term_that_depends_on_other_rows_takes_no_new_data(cars, term):
    model = lm(f"mpg ~ {term}", cars, env={"cars": cars, "centred": lambda x: x - x.mean()})
    assert np.isfinite(model.predict()).all()
    for new in (NEW, cars):
        with pytest.raises(DataError, match=re.escape(term) + " cannot be computed for new rows"):
            model.predict(new)


@pytest.mark.parametrize("rows", [32, 5000])
def test_a_function_that_has_changed_is_refused(rows):
    def hinge(x):
        return np.maximum(x - knot, 0)

    frame = pd.DataFrame({"x": np.random.default_rng(1).permutation(rows), "y": np.arange(rows)})
    knot = rows - 2
    model = lm("y ~ hinge(x)", frame)
    assert list(model.predict(frame)) == pytest.approx(list(model.fitted()))
    knot = rows - 1.5
    with pytest.raises(DataError, match="'hinge' no longer gives"):
        model.predict(frame)


@pytest.mark.parametrize("term", ["as.numeric(o)", 'I(o > "3")', "unclass(o)", "as.integer(I(o))"])
def test_an_unknown_level_gets_no_code(cars, term):
    model = lm(f"mpg ~ {term}", cars)
    assert list(model.predict({"o": ["4"]})) == pytest.approx([model.fitted().iloc[0]])
    with pytest.raises(DataError, match="o has new level 'typo'"):
        model.predict({"o": ["4", "typo"]})


def test_an_unknown_level_is_simply_not_equal(cars):
    found = lm('mpg ~ I(o == "3")', cars).predict({"o": ["4", "other"]})
    assert found.iloc[0] == found.iloc[1]


def test_a_time_with_no_zone_is_read_on_the_fits_clock():
    times = pd.date_range("2020-06-01", periods=5, freq="h", tz="Asia/Tokyo")
    frame = pd.DataFrame({"y": np.arange(5.0), "t": times})
    model = lm("y ~ I(t - min(t))", frame)
    for time in ("2020-06-01 02:00", "2020-05-31 17:00Z", "2020-05-31T19:00+02:00"):
        for given in (time, pd.Timestamp(time)):
            assert list(model.predict({"t": [given]})) == pytest.approx([2])
    with pytest.raises(DataError, match="no time zone at the fit"):
        lm("y ~ t", frame.assign(t=times.tz_localize(None))).predict(frame)


def test_a_row_with_a_gap_gives_na_in_place(cars):
    model = lm("mpg ~ poly(wt, 2) + bs(hp) + s", cars)
    new = {"wt": [None, 3, 3, 3], "hp": [99, None, 99, 99], "s": ["A", "A", None, "A"]}
    assert list(np.isnan(model.predict(new))) == [True, True, True, False]


def test_levels_may_come_as_numbers_or_as_labels(cars):
    expected = list(lm("mpg ~ f", cars).predict({"f": ["8", "6"]}))
    assert list(lm("mpg ~ f", cars).predict({"f": [8, 6]})) == expected
    for labels in (["8", "6"], pd.Categorical([8, 6])):
        assert list(lm("mpg ~ factor(cyl)", cars).predict({"cyl": labels})) == expected


def test_a_frame_used_as_a_matrix_can_be_replaced(cars):
    model = lm("y ~ X", env={"y": cars["mpg"], "X": cars[["wt", "hp"]]})
    expected = lm("mpg ~ wt + hp", cars).predict(NEW)
    assert list(model.predict({"X": NEW[["wt", "hp"]]})) == pytest.approx(list(expected))


def test_a_difference_of_times_keeps_the_unit_of_the_fit():
    start = pd.Timestamp("2020-01-01 08:00")
    minutes = np.array([5, 9, 30, 200])
    frame = pd.DataFrame({"y": minutes, "a": start, "b": start + pd.to_timedelta(minutes, "min")})
    model = lm("y ~ I(b - a)", frame)
    assert model.coef().iloc[1] == pytest.approx(1)
    assert list(model.predict(frame.tail(1))) == pytest.approx([200])


def test_the_callers_values_are_kept_as_they_were(cars):
    knots, power, z = [3.0], 2, cars["hp"].to_numpy(float, copy=True)
    model = lm("mpg ~ ns(wt, knots = knots) + I(z^power)", cars)
    new = {"wt": cars["wt"], "z": z.copy()}
    fitted = list(model.fitted())
    knots[0], power, z[:] = 4.0, power + 1, 0
    assert list(model.predict(new)) == pytest.approx(fitted)
    assert list(model.predict()) == pytest.approx(fitted)


def test_a_model_with_a_lambda_pickles_without_it(cars):
    original = lm("mpg ~ g(wt)", cars, env={"g": lambda x: 2 * x})
    assert list(copy.deepcopy(original).predict(NEW)) == list(original.predict(NEW))
    model = pickle.loads(pickle.dumps(original))
    assert model.nobs() == len(cars)
    with pytest.raises(FormulaError, match="could not find function 'g'"):
        model.predict(NEW)


@pytest.mark.parametrize(
    ("right", "new", "message"),
    [
        ("wt", {"Wt": [1]}, "'Wt' may be a misspelling"),
        ("wt", {"wt": ["1"]}, "wt was numeric at the fit, but is text"),
        ("s", {"s": ["a"]}, "s has new level 'a'"),
        ("factor(cyl)", {"cyl": [5]}, "new level '5'"),
        ("cars$wt", NEW, "newdata cannot replace cars$wt"),
    ],
)
def test_refusals(cars, right, new, message):
    with pytest.raises(DataError, match=re.escape(message)):
        lm(f"mpg ~ {right}", cars).predict(new)
