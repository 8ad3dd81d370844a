import numpy as np
import pandas as pd
import pytest

from regress import RegressError, RegressWarning, calculate, data, observe, runif, set_seed, specify
from regress.resampling.infer.catalogue import STATISTICS

GSS, CARS, TEETH = data("gss"), data("cars"), data("ToothGrowth")
SETS = {"gss": GSS, "cars": CARS, "teeth": TEETH, "few": GSS.head(12)}


def test_statistics_match_infer(r):
    for case in r.values["cases"]:
        x = specify(SETS[case["set"]], case["formula"], success=case["success"])
        x = x.hypothesize(**case["null"]) if case["null"] else x
        options = {name.replace(".", "_"): v for name, v in (case["options"] or {}).items()}
        set_seed(11)
        simulated = x.generate(5, case["type"]).calculate(case["stat"], **options)
        observed = calculate(x, case["stat"], **options)
        assert runif(1)[0] == case["after"]
        assert list(simulated) == ["replicate", "stat"] and list(observed) == ["stat"]
        np.testing.assert_allclose(
            [*observed["stat"], *simulated["stat"]],
            np.array([case["observed"], *case["simulated"]], float),
            rtol=1e-10,
            atol=1e-13,
            err_msg=str(case),
        )
    every = {name for suited in STATISTICS.values() for name in suited}
    assert {case["stat"] for case in r.values["cases"]} == every


def test_a_function_as_the_statistic(r):
    set_seed(2)
    replicates = specify(CARS, response="dist").generate(4)
    own = replicates.calculate(lambda frame: np.ptp(frame["dist"]))
    assert own.to_dict("list") == r.values["own"]
    scaled = replicates.calculate(lambda frame, order, by: by * len(frame) * len(order), "ab", by=3)
    assert scaled["stat"].tolist() == [300] * 4


def test_observe(r):
    r.assert_close("observe", observe(CARS, response="dist", null="point", mu=40, stat="t"))


def test_what_is_assumed_is_announced(r):
    with pytest.warns(RegressWarning, match="mu=0"):
        r.assert_close("assumed mu", observe(CARS, response="dist", stat="t"))
    with pytest.warns(RegressWarning, match=r"order=\['OJ', 'VC'\]"):
        r.assert_close("assumed order", observe(TEETH, "len ~ supp", stat="t"))


def test_a_replicate_without_a_group_has_no_value():
    set_seed(1)
    rows = pd.DataFrame({"y": [1, 2, 4], "g": [True, False, False]})
    replicates = specify(rows, "y ~ g").generate(30)
    groups = replicates.to_frame().groupby("replicate")["g"].nunique()
    for stat in ("diff in means", "diff in medians"):
        assert replicates.calculate(stat, [True, False])["stat"].isna().equals(groups == 1)


@pytest.mark.parametrize(
    ("formula", "arguments", "message"),
    [
        ("age ~ NULL", {"stat": "meen"}, "Did you mean 'mean'"),
        ("age ~ NULL", {}, "stat in calculate"),
        ("age ~ NULL", {"stat": "slope"}, "no explanatory variable.*'mean'.*specify"),
        ("age ~ partyid", {"stat": "diff in means"}, "many-level.*'F'"),
        ("age ~ hours + sex", {"stat": "slope"}, r"use fit\(\)"),
        ("age ~ poly(hours, 2)", {"stat": "slope"}, r"use fit\(\)"),
        ("age ~ sex", {"stat": "t", "order": ["male", "man"]}, "two levels of sex"),
        ("age ~ hours", {"stat": "correlation", "method": "spearman"}, "no options"),
        ("age ~ NULL", {"stat": lambda frame: frame["age"]}, "one number, not 500"),
    ],
)
def test_bad_statistics(formula, arguments, message):
    with pytest.raises(RegressError, match=message):
        specify(GSS, formula).calculate(**arguments)


def test_the_statistic_must_suit_the_null():
    with pytest.raises(RegressError, match="med="):
        specify(GSS, response="age").hypothesize("point", mu=3).calculate("median")
