import pickle
import re

import numpy as np
import pandas as pd
import pytest

from regress import DataError, FormulaError, lm

NEW = pd.DataFrame({"wt": [1, 3.1, 6], "hp": [40, 150, 400], "cyl": [8, 6, 8], "am": [1, 0, 0]})
AT_HAND = "by the rows at hand"


@pytest.mark.filterwarnings("ignore:some values lie beyond")
def test_what_was_learned_is_replayed_on_any_rows(r, cars):
    for right in r.values.keys() - {AT_HAND}:
        model = pickle.loads(pickle.dumps(lm(f"mpg ~ {right}", cars, env={"cars": cars})))
        r.assert_close(right, model.predict(NEW), rtol=1e-8)
        r.assert_close(right, [model.predict(NEW.iloc[[i]]) for i in range(3)], rtol=1e-8)


def test_a_logical_split_and_a_count_of_rows_go_by_the_new_rows(r, cars):
    for right, expected in r.values[AT_HAND].items():
        assert list(lm(f"mpg ~ {right}", cars).predict(NEW)) == pytest.approx(expected, rel=1e-9)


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
    model = pickle.loads(pickle.dumps(lm("mpg ~ g(wt)", cars, env={"g": lambda x: 2 * x})))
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
