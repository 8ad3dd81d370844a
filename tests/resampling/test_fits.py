import tracemalloc

import numpy as np
import pandas as pd
import pytest

from regress import RegressError, coef, data, fit, linear_reg, lm, rnorm, set_seed, specify
from regress.resampling.infer import draws, solvers

CARS = data("mtcars").assign(
    gears=lambda d: "g" + d["gear"].astype(int).astype(str),
    heavy=lambda d: d["wt"] > 3,
    rank=lambda d: pd.Categorical(d["cyl"], ordered=True),
)


def numbers(values):
    return [np.nan if each == "NA" else each for each in np.atleast_1d(np.array(values, object))]


@pytest.mark.filterwarnings("ignore:.*NaNs produced")
@pytest.mark.parametrize("room", [1, 2**20])
def test_fits_match_infer(r, room, monkeypatch):
    monkeypatch.setattr(solvers, "_ROOM", room)
    for case in r.values["cases"]:
        x = specify(CARS, case["formula"])
        set_seed(5)
        if case["variables"]:
            replicates = x.hypothesize("independence").generate(3, variables=case["variables"])
        else:
            replicates = x.generate(3)
        observed, simulated = x.fit(), fit(replicates)
        assert observed["term"].tolist() == np.atleast_1d(case["observed"]["term"]).tolist()
        assert simulated["term"].tolist() == observed["term"].tolist() * 3
        np.testing.assert_allclose(
            [*observed["estimate"], *simulated["estimate"]],
            numbers(case["observed"]["estimate"]) + numbers(case["simulated"]),
            rtol=1e-9,
            err_msg=case["formula"],
        )


def test_a_lost_level_gives_nan(r):
    set_seed(3)
    rows = {"y": [1, 4, 2, 8, 5, 7, 12, 3], "h": list("uvwuvwvv")}
    replicates = specify(rows, "y ~ h").generate(40)
    ours = replicates.fit().pivot(index="replicate", columns="term", values="estimate")
    theirs = pd.DataFrame(r.values["rare"]).pivot(
        index="replicate", columns="term", values="estimate"
    )
    has_baseline = replicates.to_frame().groupby("replicate")["h"].apply(lambda h: "u" in set(h))
    assert not has_baseline.all() and theirs[has_baseline].isna().any(axis=None)
    np.testing.assert_allclose(ours[has_baseline], theirs[has_baseline], atol=1e-12)
    assert ours[~has_baseline].isna().all(axis=None)


@pytest.mark.parametrize("variables", [None, "Employed", "GNP"])
def test_badly_scaled_columns_lose_no_accuracy(variables):
    rows = data("longley")
    rows = rows.assign(GNP=rows["GNP"] * 1e12, Population=rows["Population"] * 1e-12)
    formula = "Employed ~ GNP + Population + Year + Unemployed"
    x = specify(rows, formula)
    set_seed(1)
    replicates = (
        x.hypothesize("independence").generate(20, variables=variables)
        if variables
        else x.generate(20)
    )
    each = [coef(lm(formula, frame)) for _, frame in replicates.to_frame().groupby("replicate")]
    np.testing.assert_allclose(replicates.fit()["estimate"], np.concatenate(each), rtol=1e-8)


def test_the_callers_functions_are_kept():
    def halved(x):
        return x / 2

    x = specify(CARS, "mpg ~ halved(wt)")
    del halved
    np.testing.assert_allclose(x.fit()["estimate"], coef(lm("mpg ~ I(wt / 2)", CARS)))


def test_memory_does_not_grow_with_the_replicates(monkeypatch):
    monkeypatch.setattr(draws, "_MOST_KEPT", 0)
    x = specify({"y": np.sin(np.arange(20_000)), "x": np.arange(20_000)}, "y ~ x")
    tracemalloc.start()
    x.generate(300).fit()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000 * 300 * 8 / 5


def test_fit_serves_parsnip_too():
    assert coef(fit(linear_reg(), "mpg ~ wt", CARS)).equals(coef(lm("mpg ~ wt", CARS)))


def test_refusals():
    with pytest.raises(RegressError, match="sign is reversed"):
        specify(CARS, "heavy ~ mpg", success=True).fit()
    with pytest.raises(RegressError, match="two levels, but gears has 3"):
        specify(CARS, "gears ~ wt").fit()


def test_rounding_does_not_hide_a_collinear_replicate():
    set_seed(4)
    rows = {"y": rnorm(5), "x": rnorm(5), "z": 1 + 1e-6 * rnorm(5), "w": rnorm(5)}
    replicates = specify(rows, "y ~ x + z + w").generate(50)
    distinct = replicates.to_frame().groupby("replicate")["y"].nunique()
    assert replicates.fit().groupby("replicate")["estimate"].count().equals(distinct.clip(upper=4))


def test_a_response_of_two_levels_gets_a_logistic_fit(r):
    gss = data("gss")
    r.assert_close("logistic", specify(gss, "college ~ age + hours").fit()["estimate"])
    r.assert_close("poisson", fit(specify(gss, "hours ~ age"), family="poisson")["estimate"])
    x = specify(gss, "college ~ age + sex")
    set_seed(3)
    r.assert_close("logistic bootstrap", x.generate(3, "bootstrap").fit()["estimate"])
    null = x.hypothesize("independence").generate(3, "permute")
    r.assert_close("logistic permutation", null.fit()["estimate"])
