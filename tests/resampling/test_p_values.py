import numpy as np
import pandas as pd
import pytest

from regress import RegressError, RegressWarning, data, get_p_value, set_seed, specify

NULL = pd.DataFrame({"stat": np.arange(100.0)})


@pytest.mark.filterwarnings("ignore:A p-value of 0")
@pytest.mark.parametrize("direction", ["less", "right", "two-sided"])
def test_p_values_match_infer(r, direction):
    teeth = specify(data("ToothGrowth").iloc[np.r_[:8, 30:38]], "len ~ supp")
    cars = specify(data("mtcars"), "mpg ~ qsec + vs")
    set_seed(1)
    null = teeth.hypothesize("independence").generate(300)
    null = null.calculate("diff in medians", ["VC", "OJ"])
    fits = cars.hypothesize("independence").generate(50, variables="qsec").fit()
    r.assert_close(f"tied {direction}", get_p_value(null, null["stat"][1], direction))
    assert get_p_value(fits, cars.fit(), direction).to_dict("list") == r.values[f"fits {direction}"]


def test_rounding_does_not_break_ties_between_fits():
    x = specify({"y": [0.1, 0.7, 0.3, 0.9, 0.2, 0.4], "x": [0, 0, 0, 1, 1, 1]}, "y ~ x")
    set_seed(1)
    replicates = x.hypothesize("independence").generate(200)
    sums = replicates.to_frame().query("x == 1").groupby("replicate")["y"].sum().round(6)
    slopes = replicates.fit().query("term == 'x'")
    for null, observed in [
        (slopes, x.fit()),
        (replicates.calculate("slope"), x.calculate("slope")),
    ]:
        assert get_p_value(null, observed, "less")["p_value"][1] == (sums <= 1.5).mean()
        assert get_p_value(null, observed, "greater")["p_value"][1] == (sums >= 1.5).mean()


def test_zero_states_its_bound():
    with pytest.warns(RegressWarning, match="3/100 = 0.03"):
        assert get_p_value(NULL, 200, "both")["p_value"][1] == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((NULL, 1), "direction"),
        ((NULL, None, "less"), "obs_stat is needed"),
        ((NULL, NULL, "less"), "one value"),
        ((NULL.head(0), 1, "less"), "no rows"),
        ((NULL.where(NULL > 2), 1, "less"), "3 of the 100"),
        (([1, 2], 1, "less"), "column stat"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(RegressError, match=message):
        get_p_value(*arguments)


def test_resamples_that_ignore_sigma_give_no_p_value():
    null = specify(data("gss"), "age ~ NULL").hypothesize("point", sigma=10)
    with pytest.raises(RegressError, match="not rescaled to sigma"):
        get_p_value(null.generate(20, "bootstrap").calculate("sd"), 13.3, "two-sided")
