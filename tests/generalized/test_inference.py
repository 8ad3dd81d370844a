import pytest

from regress import (
    Anova,
    Gamma,
    add1,
    anova,
    augment,
    binomial,
    coefci,
    coeftest,
    confint,
    confint_default,
    cooks_distance,
    covratio,
    data,
    dfbeta,
    dffits,
    drop1,
    emmeans,
    extractAIC,
    glance,
    glm,
    glm_nb,
    hatvalues,
    influence,
    influence_measures,
    linearHypothesis,
    lrtest,
    outlierTest,
    pairs,
    poisson,
    quasipoisson,
    regrid,
    rstandard,
    rstudent,
    step,
    tidy,
    update,
    vcovHC,
    vif,
)
from regress.results.display import console_text

bliss = data("bliss")
penguins = data("penguins")
warpbreaks = data("warpbreaks")
mtcars = data("mtcars")
Insurance = data("Insurance")
b = glm("cbind(dead, alive) ~ conc + I(conc^2)", binomial, bliss)
y = glm("sex ~ body_mass_g + species", binomial(link="probit"), penguins, na_action="na.exclude")
p = glm("breaks ~ wool + tension", poisson, warpbreaks)
q = glm("breaks ~ wool + tension", quasipoisson, warpbreaks)
g = glm("breaks ~ wool + tension", Gamma, warpbreaks)
n = glm_nb("breaks ~ wool + tension", warpbreaks)
u = glm("mpg ~ wt + hp", data=mtcars, weights="carb")
o = glm("Claims ~ District + Age + offset(log(Holders))", poisson, Insurance)
a = glm("carb ~ wt + I(2 * wt) + hp", poisson, mtcars)

PRINTED = {
    "anova p": lambda: anova(p),
    "anova p test Rao": lambda: anova(p, test="Rao"),
    "anova p test Cp": lambda: anova(p, test="Cp"),
    "anova p test False": lambda: anova(p, test=False),
    "anova q": lambda: anova(q),
    "anova q dispersion 2": lambda: anova(q, dispersion=2),
    "anova o": lambda: anova(o),
    "anova a": lambda: anova(a),
    "anova u test Chisq": lambda: anova(u, test="Chisq"),
    "anova glm breaks 0 wool tension poisson warp": lambda: anova(
        glm("breaks ~ 0 + wool + tension", poisson, warpbreaks)
    ),
    "anova glm breaks 1 poisson warpbreaks": lambda: anova(glm("breaks ~ 1", poisson, warpbreaks)),
    "anova update p wool p test Rao": lambda: anova(update(p, "~ wool"), p, test="Rao"),
    "anova g update g wool": lambda: anova(g, update(g, "~ wool")),
    "anova update n wool n": lambda: anova(update(n, "~ wool"), n),
    "drop1 q test Rao": lambda: drop1(q, test="Rao"),
    "drop1 g test LRT": lambda: drop1(g, test="LRT"),
    "drop1 p scale 2 test Chisq": lambda: drop1(p, scale=2, test="Chisq"),
    "drop1 u test F": lambda: drop1(u, test="F"),
    "drop1 u test Chisq k 3": lambda: drop1(u, test="Chisq", k=3),
    "drop1 a test LRT": lambda: drop1(a, test="LRT"),
    "drop1 n test LRT": lambda: drop1(n, test="LRT"),
    "add1 g 2 test F": lambda: add1(g, "~ .^2", test="F"),
    "add1 u qsec factor cyl test Chisq": lambda: add1(u, "~ . + qsec + factor(cyl)", test="Chisq"),
    "anova o update o Group test Rao": lambda: anova(o, update(o, "~ . + Group"), test="Rao"),
    "add1 p 2 test Rao": lambda: add1(p, "~ .^2", test="Rao"),
    "extractAIC g k 3": lambda: extractAIC(g, k=3),
    "extractAIC n": lambda: extractAIC(n),
    "step update p 1 wool tension trace 0 anova": lambda: step(
        update(p, "~ 1"), "~ wool * tension", trace=0
    )["anova"],
    "step glm mpg wt hp drat qsec data mtcars tra": lambda: step(
        glm("mpg ~ wt + hp + drat + qsec", data=mtcars), trace=0
    ),
    "Anova q": lambda: Anova(q),
    "Anova q test_statistic F": lambda: Anova(q, test_statistic="F"),
    "Anova q type 3 test_statistic F error_estima": lambda: Anova(
        q, type=3, test_statistic="F", error_estimate="deviance"
    ),
    "Anova p type 3": lambda: Anova(p, type=3),
    "Anova p test_statistic Wald": lambda: Anova(p, test_statistic="Wald"),
    "Anova p type 3 test_statistic Wald": lambda: Anova(p, type=3, test_statistic="Wald"),
    "Anova update p wool tension": lambda: Anova(update(p, "~ wool * tension")),
    "confint b": lambda: confint(b),
    "confint y level 0 9": lambda: confint(y, level=0.9),
    "confint q": lambda: confint(q),
    "confint g woolB": lambda: confint(g, "woolB"),
    "confint n": lambda: confint(n),
    "confint o 2 3": lambda: confint(o, [2, 3]),
    "confint_default g": lambda: confint_default(g),
    "coeftest g": lambda: coeftest(g),
    "coeftest q vcov vcovHC": lambda: coeftest(q, vcov=vcovHC),
    "coefci b": lambda: coefci(b),
    "vcovHC g type HC1": lambda: vcovHC(g, type="HC1"),
    "linearHypothesis g woolB 0": lambda: linearHypothesis(g, "woolB = 0"),
    "linearHypothesis q woolB 0 test F": lambda: linearHypothesis(q, "woolB = 0", test="F"),
    "lrtest p": lambda: lrtest(p),
    "lrtest g wool": lambda: lrtest(g, "wool"),
    "lrtest p n": lambda: lrtest(p, n),
    "vif y": lambda: vif(y),
    "hatvalues g head 3": lambda: hatvalues(g).head(3),
    "rstandard q type pearson head 3": lambda: rstandard(q, type="pearson").head(3),
    "rstudent q head 3": lambda: rstudent(q).head(3),
    "rstudent n head 3": lambda: rstudent(n).head(3),
    "rstudent y head 5": lambda: rstudent(y).head(5),
    "cooks_distance g head 3": lambda: cooks_distance(g).head(3),
    "dffits b": lambda: dffits(b),
    "dfbeta b": lambda: dfbeta(b),
    "covratio p head 3": lambda: covratio(p).head(3),
    "influence b": lambda: influence(b),
    "influence_measures b": lambda: influence_measures(b),
    "outlierTest p": lambda: outlierTest(p),
    "outlierTest g": lambda: outlierTest(g),
    "tidy q conf_int True": lambda: tidy(q, conf_int=True),
    "tidy a": lambda: tidy(a),
    "glance g": lambda: glance(g),
    "glance q": lambda: glance(q),
    "augment p se_fit True head 2": lambda: augment(p, se_fit=True).head(2),
    "augment g type_predict response type_residua": lambda: augment(
        g, type_predict="response", type_residuals="pearson"
    ).head(2),
    "emmeans q wool": lambda: emmeans(q, "~ wool"),
    "emmeans g wool type response": lambda: emmeans(g, "~ wool", type="response"),
    "emmeans p pairwise tension type response": lambda: emmeans(
        p, "pairwise ~ tension", type="response"
    ),
    "emmeans n wool type response": lambda: emmeans(n, "~ wool", type="response"),
    "emmeans o District type response": lambda: emmeans(o, "~ District", type="response"),
    "pairs emmeans g wool type response": lambda: pairs(emmeans(g, "~ wool", type="response")),
    "pairs emmeans glm am factor vs binomial mtca": lambda: pairs(
        emmeans(glm("am ~ factor(vs)", binomial, mtcars), "~ vs")
    ),
    "regrid emmeans y species": lambda: regrid(emmeans(y, "~ species")),
    "pairs regrid emmeans y species": lambda: pairs(regrid(emmeans(y, "~ species"))),
}


@pytest.mark.parametrize("name", PRINTED)
def test_text_is_rs(r, name):
    r.assert_prints(name, console_text(PRINTED[name]()))


def test_the_profile_of_an_aliased_fit_has_rs_grid(r):
    r.assert_prints("aliased intervals", confint(update(q, '~ . + I(wool == "B")')))


def test_a_null_model_without_valid_means(r):
    r.assert_prints("no null mean", anova(glm("breaks ~ 0 + wool + tension", Gamma, warpbreaks)))
    model = glm("I(breaks - 10) ~ 0 + tension", poisson("sqrt"), warpbreaks)
    r.assert_close("null mean of zero", model["null.deviance"])
