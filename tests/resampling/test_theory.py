import numpy as np
import pytest

from regress import RegressError, data, specify

GSS = data("gss")
AGE = specify(GSS, response="age")


def test_theory_matches_infer(r):
    for case in r.values["cases"]:
        x = specify(GSS, case["formula"], success=case["success"])
        theory = x.assume(case["distribution"], case["df"])
        assert repr(theory) == case["text"]
        p = [theory.get_p_value(1.7, side)["p_value"][1] for side in ("less", "greater", "both")]
        np.testing.assert_allclose(p, case["p"], rtol=1e-9)
        if case["estimate"]:
            ends = theory.get_ci(0.9, point_estimate=x.calculate(case["estimate"], case["order"]))
            np.testing.assert_allclose(ends.iloc[0], case["interval"], rtol=1e-9)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: AGE.assume("F"), "Use 't'"),
        (lambda: AGE.assume("normal"), "distribution must be"),
        (lambda: AGE.assume("t", df=[1, 2]), "one df"),
        (lambda: AGE.generate().assume("t"), "Leave generate"),
        (lambda: specify(GSS.head(1), response="age").assume("t"), "too few rows"),
        (lambda: AGE.assume("t").get_ci(point_estimate=AGE.calculate("sd")), 'stat="mean"'),
        (lambda: AGE.assume("t").get_ci(type="percentile"), '"se"'),
        (lambda: specify(GSS, "age ~ partyid").assume("F").get_ci(), "no interval"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(RegressError, match=message):
        call()
