import numpy as np
import pandas as pd
import pytest

from regress import RegressError, RegressWarning, augment, data, lm

CARS = data("cars")
FRAME = data("mtcars")[["mpg", "wt", "hp", "cyl"]].head(8).assign(w=[1, 2, 0, 1, 2, 3, 1, 2])
FRAME.loc["Mazda RX4 Wag", "wt"] = np.nan
MODEL = lm("log(mpg) ~ wt", FRAME)
WEIGHTED = lm("mpg ~ hp", FRAME, weights="w")

CASES = {
    "own rows": lambda: augment(MODEL, se_fit=True, interval="prediction", conf_level=0.9),
    "data": lambda: augment(MODEL, FRAME.dropna()),
    "excluded": lambda: augment(lm("mpg ~ wt", FRAME, na_action="na.exclude"), FRAME),
    "weights": lambda: augment(WEIGHTED, interval="confidence"),
    "offset": lambda: augment(lm("mpg ~ hp", FRAME, offset="cyl")),
    "subset": lambda: augment(lm("dist ~ speed", CARS, subset="speed > 22")),
    "new rows": lambda: augment(MODEL, newdata=FRAME, se_fit=True, interval="confidence"),
    "no response": lambda: augment(MODEL, newdata={"wt": [2, 3]}),
}


@pytest.mark.parametrize("name", CASES)
def test_frame_is_brooms(assert_frame, name):
    before = FRAME.copy()
    assert_frame(name, CASES[name]())
    pd.testing.assert_frame_equal(FRAME, before)


def test_rows_that_the_fit_dropped_are_left_out(assert_frame):
    assert_frame("data", augment(MODEL, FRAME))
    excluding = lm("log(mpg) ~ wt", FRAME, na_action="na.exclude")
    assert_frame("data", augment(excluding, FRAME.dropna()))


def test_integer_labels_line_up_with_the_data():
    frame = augment(lm("dist ~ speed", CARS, subset="speed > 22"))
    assert frame["dist"].tolist() == CARS.loc[frame.index, "dist"].tolist()
    assert ".rownames" not in augment(lm("dist ~ speed", CARS.reset_index(drop=True)))


def test_prediction_interval_of_a_weighted_fit_warns():
    with pytest.warns(RegressWarning, match="constant prediction variance"):
        augment(WEIGHTED, interval="prediction")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: augment(MODEL, FRAME.head(3)), "newdata="),
        (lambda: augment(MODEL, FRAME.iloc[::-1]), "another order"),
        (lambda: augment(MODEL, FRAME, FRAME), "not both"),
        (lambda: augment(MODEL, newdata={"weight": [1]}), "no column 'wt'"),
        (lambda: augment(MODEL, interval="both"), "interval must be one of"),
        (lambda: augment(lm("cbind(mpg, hp) ~ cyl", FRAME)), "one response"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(RegressError, match=words):
        call()
