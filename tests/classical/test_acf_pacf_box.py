import pytest

from regress import (
    Box_test,
    RegressError,
    acf,
    data,
    pacf,
)
from regress.results.time_series import time_series

air = data("airquality")
wind = air["Wind"]
monthly = time_series(air["Temp"].to_numpy(), 1970, 12)

CALLS = {
    "acf": lambda: acf(wind, plot=False),
    "covariance": lambda: acf(monthly, 14, "covariance", False, demean=False),
    "missing": lambda: acf(air["Ozone"], 5, plot=False, na_action="na.pass"),
    "pacf": lambda: pacf(wind, plot=False),
    "short": lambda: acf([1, 5, 2], 10, plot=False),
    "pierce": lambda: Box_test(wind),
    "ljung": lambda: Box_test(air["Solar.R"], 6, "Ljung", 2),
}
REFUSALS = [
    (lambda: acf([]), "at least 2"),
    (lambda: acf(air["Ozone"]), "missing values"),
    (lambda: acf([2, 2, 2]), "constant"),
    (lambda: acf(air), "pick one"),
    (lambda: pacf(wind, 0), "lag_max"),
    (lambda: acf(wind, plot=False, main="a"), "main"),
    (lambda: Box_test([]), "at least 2"),
    (lambda: Box_test([1, 2, 4], 3), "less than"),
    (lambda: Box_test(wind, 2, fitdf=2), "fitdf"),
]


@pytest.mark.filterwarnings("ignore::regress.RegressWarning")
@pytest.mark.parametrize("name", CALLS)
def test_matches_r(assert_matches, name):
    assert_matches(name, CALLS[name]())


@pytest.mark.parametrize(("call", "cause"), REFUSALS)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(RegressError, match=cause):
        call()
