import re

import numpy as np
import pytest

from regress import RegressError, data, lm

AIR = data("airquality").iloc[:40]


def test_subsets_choose_the_rows_that_r_does(r):
    for text, expected in r.values.items():
        model = lm("Ozone ~ Wind", AIR, text, "Temp", offset="Day / 10", env={"air": AIR})
        assert model.nobs() == expected["rows"], text
        assert list(model.coef()) == pytest.approx(expected["coef"], rel=1e-9)


def test_values_do_what_expressions_do(r):
    is_sunny = AIR["Solar.R"].astype("Float64") > 200
    model = lm("Ozone ~ Wind", AIR, is_sunny, list(AIR["Temp"]), offset=AIR["Day"] / 10)
    assert list(model.coef()) == pytest.approx(r.values["Solar.R > 200"]["coef"], rel=1e-9)


def test_exclude_keeps_a_place_for_each_dropped_row():
    residuals = lm("Ozone ~ Wind", AIR, na_action="exclude").residuals()
    assert list(np.isnan(residuals)) == list(AIR["Ozone"].isna())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"subset": [1, 2, 3]}, "count from 0 or from 1"),
        ({"subset": "0:9"}, "rows count from 1 to 40"),
        ({"subset": [True, False]}, "2 values, but there are 40 rows"),
        ({"subset": "Wind > 99"}, "subset selects none"),
        ({"subset": "is.na(Ozone)"}, "have missing values (Ozone in"),
        ({"weights": AIR["Temp"].sort_values()}, "in another order"),
        ({"weights": "Day - 2"}, "must not be negative, as in rows 1"),
        ({"weights": [1, 2]}, "weights has 2 values"),
        ({"offset": "log(Day - 1)"}, "offset is infinite in row 1"),
        ({"offset": "factor(Day)"}, "one numeric column"),
        ({"na_action": "na.fail"}, "Ozone has missing values, in rows 5, 10"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(RegressError, match=re.escape(message)):
        lm("Ozone ~ Wind", AIR, **arguments)
