import pytest

from regress import (
    RegressError,
    bgtest,
    data,
    durbinWatsonTest,
    lm,
    set_seed,
)

air = data("airquality")
m = lm("Ozone ~ Wind + Temp", air)


@pytest.fixture(autouse=True)
def _seeded():
    set_seed(1)


CALLS = {
    "bg": lambda: bgtest(m),
    "bg F": lambda: bgtest(m, 3, type="F"),
    "bg dropped": lambda: bgtest(m, 2, fill=None),
    "bg dropped F": lambda: bgtest(m, 2, type="F", fill=None),
    "bg ordered": lambda: bgtest("Wind ~ Temp", 2, "~Day", data=air, fill=1),
    "dw": lambda: durbinWatsonTest(m),
    "dw lags": lambda: durbinWatsonTest(m, 3, reps=300, method="normal"),
    "dw positive": lambda: durbinWatsonTest(m, alternative="positive"),
    "dw negative": lambda: durbinWatsonTest(m, alternative="negative"),
    "dw plain": lambda: durbinWatsonTest(m, 2, False),
}
REFUSALS = [
    (lambda: bgtest(m, 0), "order"),
    (lambda: bgtest(m, 200), "too few"),
    (lambda: bgtest("Wind ~ Temp", air), "write data="),
    (lambda: bgtest(lm("Wind ~ Temp", air, weights="Day")), "weighted"),
    (lambda: durbinWatsonTest([]), "2 or more"),
    (lambda: durbinWatsonTest(air["Ozone"]), "missing"),
    (lambda: durbinWatsonTest(m, 2, alternative="positive"), "max_lag=1"),
]


@pytest.mark.filterwarnings("ignore::regress.RegressWarning")
@pytest.mark.parametrize("name", CALLS)
def test_matches_r(assert_matches, name):
    assert_matches(name, CALLS[name]())


@pytest.mark.parametrize(("call", "cause"), REFUSALS)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(RegressError, match=cause):
        call()


def test_parts(r):
    r.assert_prints("coefficients", m.bgtest(2)["coefficients"])
    r.assert_prints("vcov", bgtest(m, 2)["vcov"])
    r.assert_close("residuals", durbinWatsonTest(m.residuals(), 2))
