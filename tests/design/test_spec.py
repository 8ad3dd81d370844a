import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regress import DataError, data, lm

PENGUINS = data("penguins").iloc[::6]


def test_columns_are_coded_and_named_as_in_r(r, cars):
    for text, expected in r.values.items():
        found = lm(text, cars).coef()
        assert list(found.index) == list(expected), text
        numbers = [np.nan if each == "NA" else each for each in expected.values()]
        np.testing.assert_allclose(found, numbers, rtol=1e-8, err_msg=text)


@settings(max_examples=20)
@given(st.permutations(range(len(PENGUINS))))
def test_row_order_does_not_change_the_fit(order):
    frame = PENGUINS.astype({"island": object})
    text = (
        "body_mass_g ~ ns(bill_length_mm, 3) + poly(year, 2) + island + cut(bill_depth_mm, 2) * sex"
    )
    model, shuffled = lm(text, frame), lm(text, frame.iloc[order])
    assert dict(shuffled.coef()) == pytest.approx(dict(model.coef()))
    assert dict(shuffled.fitted()) == pytest.approx(dict(model.fitted()))


@pytest.mark.parametrize("term", ["id", "factor(n)"])
def test_an_id_is_named_as_the_cause_of_too_many_columns(term):
    frame = pd.DataFrame({"y": 1.0, "n": range(12_000), "id": [f"i{i}" for i in range(12_000)]})
    with pytest.raises(DataError, match=re.escape(f"{term}. It has 12,000 levels")):
        lm(f"y ~ {term}", frame)


def test_a_factor_needs_two_levels_in_the_rows_used(cars):
    with pytest.raises(DataError, match="f has only one level"):
        lm("mpg ~ f", cars, subset="cyl == 4")


@pytest.mark.parametrize("response", ["f", "s"])
def test_a_factor_or_text_is_no_response(cars, response):
    with pytest.raises(DataError, match="response"):
        lm(f"{response} ~ wt", cars)


def test_a_matrix_needs_a_column(cars):
    with pytest.raises(DataError, match="has no columns"):
        lm("cbind(mpg, hp)[, 0] ~ wt", cars)
