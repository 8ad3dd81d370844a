import numpy as np
import pytest

from regress import data, glm, glm_nb, lm, stepAIC

d = data("mtcars").astype({"cyl": "category"})
SEARCHES = {
    "backward": lambda: stepAIC(lm("mpg ~ .", d)),
    "both": lambda: stepAIC(
        lm("mpg ~ qsec", d), {"lower": "~ qsec", "upper": "~ qsec + wt * hp + cyl"}
    ),
    "forward": lambda: stepAIC(
        lm("mpg ~ 1", d), "~ wt + hp + cyl", direction="forward", k=np.log(32)
    ),
    "F": lambda: stepAIC(lm("mpg ~ drat + cyl", d, weights="carb"), "~ . + wt + am", test="F"),
    "Chisq": lambda: stepAIC(
        lm("mpg ~ drat + cyl", d), "~ . + wt", direction="forward", test="Chisq"
    ),
    "cp": lambda: stepAIC(lm("mpg ~ wt + hp + drat", d), "~ . + qsec", scale=6),
    "aliased": lambda: stepAIC(lm("mpg ~ wt + I(2 * wt) + drat", d)),
    "no step": lambda: lm("mpg ~ wt", d).stepAIC(),
    "logistic": lambda: stepAIC(glm("am ~ drat + disp", "binomial", d), "~ . + mpg", test="Chisq"),
    "gaussian": lambda: stepAIC(glm("mpg ~ wt + drat", data=d), "~ . + hp", test="F"),
}


@pytest.mark.parametrize("name", SEARCHES)
def test_trace_and_path(r, name, capsys):
    print(SEARCHES[name]()["anova"])
    r.assert_prints(name, capsys.readouterr().out)


def test_each_negative_binomial_has_its_own_theta(r, capsys):
    best = stepAIC(glm_nb("Days ~ Sex + Eth + Lrn", data("quine")), "~ . + Age", test="Chisq")
    r.assert_prints("negative", capsys.readouterr().out)
    r.assert_close("negative", best["anova"].iloc[1:, 3:], rtol=1e-6)
