"""Bad starts, separation, responses out of range, and data in partitions."""

import numpy as np
import pandas as pd
import pytest

from regress import (
    AIC,
    Gamma,
    RegressError,
    RegressWarning,
    add1,
    anova,
    binomial,
    coef,
    confint,
    data,
    drop1,
    fitted,
    gaussian,
    glm,
    glm_nb,
    inverse_gaussian,
    lm,
    poisson,
    predict,
    quasibinomial,
    residuals,
    simulate,
    summary,
)

mtcars, iris, warpbreaks = data("mtcars"), data("iris"), data("warpbreaks")


@pytest.mark.parametrize("start", [[100, 100], [-50, 3], [0, 20], [5, 5]])
def test_a_bad_start_still_finds_the_maximum(r, start):
    model = glm("am ~ wt", binomial, mtcars, start=start)
    assert model["converged"]
    r.assert_close("logistic", coef(model), rtol=1e-6)


def test_a_start_is_found_where_r_asks_for_one(r):
    identity = glm("carb ~ hp + wt", poisson("identity"), mtcars, start=[-9, 0, 0], epsilon=1e-14)
    r.assert_close("identity", coef(identity), rtol=1e-5)
    model = glm("I(carb - 1) ~ hp", gaussian("log"), mtcars, epsilon=1e-14, maxit=99)
    r.assert_close("log", coef(model), rtol=1e-5)


def test_complete_separation_is_named_and_prints_as_in_r(r):
    with pytest.warns(RegressWarning, match="separation by 'Petal.Length'"):
        model = glm('Species == "setosa" ~ Petal.Length', binomial, iris)
    r.assert_prints("separated", summary(model))


@pytest.mark.parametrize("family", [binomial, binomial("probit"), binomial("cloglog"), poisson])
def test_one_level_without_successes_names_its_term_alone(family):
    with pytest.warns(RegressWarning, match=r"separation by 'factor\(cyl\)':"):
        glm("vs ~ drat + factor(cyl)", family, mtcars)


def test_a_fitted_probability_of_one_is_not_separation():
    far = pd.concat([mtcars, mtcars.head(1).assign(wt=-50).rename(index={"Mazda RX4": "far"})])
    assert fitted(glm("am ~ wt", binomial, far))["far"] > 1 - 1e-15


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda: glm("gear ~ wt", binomial, mtcars), "between 0 and 1.*gear is 4 in row Mazda RX4"),
        (lambda: glm("cbind(am, am - 1) ~ wt", binomial, mtcars), "negative.*Hornet 4 Drive"),
        (lambda: glm("am ~ wt", Gamma, mtcars), "positive.*am is 0"),
        (lambda: glm("Species ~ Petal.Width", binomial, iris), "has 3: 'setosa'"),
        (lambda: glm("Species ~ Petal.Width", binomial, iris.head(9)), "'setosa' in every row"),
        (lambda: glm("wool ~ breaks", poisson, warpbreaks), "must be numeric"),
        (lambda: glm("cbind(am, vs) ~ wt", poisson, mtcars), "one column"),
        (lambda: glm("am ~ wt", mtcars), "write data="),
        (lambda: glm("am ~ wt", "binomal", mtcars), "Did you mean 'binomial'"),
        (lambda: binomial("logti"), "Did you mean 'logit'"),
        (lambda: glm("am ~ wt", binomial, mtcars, start=[0]), "start needs 2 values"),
        (lambda: glm("am ~ wt", binomial, mtcars, control={"maxiter": 3}), "'maxit'"),
        (lambda: anova(glm("am ~ wt", binomial, mtcars), lm("am ~ 1", mtcars)), "of one kind"),
        (lambda: simulate(glm("am ~ wt", quasibinomial, mtcars)), "has no distribution"),
        (lambda: predict(glm("am ~ wt", binomial, mtcars), interval="confidence"), "'interval'"),
    ],
)
def test_slips_are_named(slip, cause):
    with pytest.raises(RegressError, match=cause):
        slip()


@pytest.mark.parametrize(
    ("doubtful", "cause"),
    [
        (lambda: glm("carb / 8 ~ wt", binomial, mtcars), "not all whole"),
        (lambda: glm("mpg ~ wt", poisson, mtcars), "not all whole"),
        (lambda: glm("am ~ wt", binomial, mtcars, maxit=2), "did not converge in 2"),
        (lambda: glm_nb("gear ~ wt", mtcars), "no more than Poisson"),
    ],
)
def test_doubtful_fits_warn(doubtful, cause):
    with pytest.warns(RegressWarning, match=cause):
        doubtful()


def test_text_of_two_values_is_a_factor():
    text = mtcars.assign(box=np.where(mtcars["am"], "manual", "Automatic"))
    np.testing.assert_allclose(
        coef(glm("box ~ wt", binomial, text)), coef(glm("am ~ wt", binomial, text))
    )


def test_rows_of_weight_zero_do_not_make_aic_infinite(r):
    r.assert_close("zero weights", AIC(glm("mpg ~ wt", data=mtcars, weights="as.numeric(cyl > 4)")))


def test_the_score_for_adding_a_term_allows_for_the_offset(r):
    model = glm("Claims ~ Age + offset(log(Holders))", poisson, data("Insurance"))
    r.assert_close("score", add1(model, "~ . + Group", test="Rao")["Rao score"].iloc[1])


def test_inverse_gaussian_draws_have_the_models_mean_and_variance():
    model = glm("breaks ~ 1", inverse_gaussian, warpbreaks)
    draws, mean = simulate(model, 400, seed=1).to_numpy(), fitted(model).iloc[0]
    assert draws.mean() == pytest.approx(mean, rel=0.01)
    assert draws.var() == pytest.approx(summary(model).dispersion * mean**3, rel=0.05)


def test_many_stripes_give_the_fit_of_their_counts():
    repeated = mtcars.loc[mtcars.index.repeat(2000)].reset_index(drop=True)
    long = glm("am ~ wt + offset(drat)", binomial, repeated, epsilon=1e-13)
    short = glm("am ~ wt + offset(drat)", binomial, mtcars, weights="rep(2000, 32)", epsilon=1e-13)
    np.testing.assert_allclose(summary(long).coefficients, summary(short).coefficients, rtol=1e-6)
    assert long["null.deviance"] == pytest.approx(short["null.deviance"])


@pytest.mark.parametrize(
    ("formula", "family"),
    [
        ("wool ~ breaks + tension", binomial),
        ("breaks ~ tension + offset(log(breaks) / 9)", Gamma("log")),
    ],
)
def test_partitions_give_the_same_text(formula, family):
    dd = pytest.importorskip("dask.dataframe")
    texts = []
    for frame in (warpbreaks, dd.from_pandas(warpbreaks, npartitions=3)):
        model = glm(formula, family, frame)
        texts.append(
            [repr(each) for each in (summary(model), anova(model), drop1(model), confint(model, 2))]
        )
        per_row = residuals(model), predict(model, frame, type="response")
        texts[-1] += [np.round(np.asarray(each), 9).tolist() for each in per_row]
    assert texts[0] == texts[1]


@pytest.mark.parametrize("shift", [0, 1e5])
def test_a_wide_fit_of_many_rows_is_as_accurate_as_lm(shift):
    table = pd.DataFrame(np.random.default_rng(1).normal(size=(9000, 20))).add_prefix("x")
    table["x1"] += shift
    expected = summary(lm("x0 ~ .", table)).coefficients
    np.testing.assert_allclose(summary(glm("x0 ~ .", data=table)).coefficients, expected, rtol=1e-7)
