import pytest

from regress import (
    AIC,
    BIC,
    Gamma,
    binomial,
    coef,
    data,
    family,
    fitted,
    gaussian,
    glm,
    glm_control,
    glm_nb,
    ilogit,
    inverse_gaussian,
    logit,
    logLik,
    names,
    negative_binomial,
    poisson,
    power,
    predict,
    quasi,
    quasibinomial,
    quasipoisson,
    residuals,
    sigma,
    simulate,
    sumary,
    summary,
    update,
    vcov,
    weights,
)
from regress.results.display import console_text

bliss = data("bliss")
penguins = data("penguins")
warpbreaks = data("warpbreaks")
mtcars = data("mtcars")
Insurance = data("Insurance")
trees = data("trees")
wafer = data("wafer")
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
    "b": lambda: b,
    "y": lambda: y,
    "n": lambda: n,
    "a": lambda: a,
    "o": lambda: o,
    "summary b correlation True": lambda: summary(b, correlation=True),
    "summary y": lambda: summary(y),
    "summary q": lambda: summary(q),
    "summary p dispersion 2": lambda: summary(p, dispersion=2),
    "summary g": lambda: summary(g),
    "summary n": lambda: summary(n),
    "summary u": lambda: summary(u),
    "summary o": lambda: summary(o),
    "summary a": lambda: summary(a),
    "sumary q": lambda: sumary(q),
    "sumary p dispersion 2": lambda: sumary(p, dispersion=2),
    "sumary a": lambda: sumary(a),
    "summary glm cbind dead alive conc binomial l": lambda: summary(
        glm("cbind(dead, alive) ~ conc", binomial(link="cloglog"), bliss)
    ),
    "summary glm cbind dead alive conc quasibinom": lambda: summary(
        glm("cbind(dead, alive) ~ conc", quasibinomial(link="cauchit"), bliss)
    ),
    "summary glm dead 30 conc binomial bliss weig": lambda: summary(
        glm("dead / 30 ~ conc", "binomial", bliss, weights="rep(30, 5)")
    ),
    "summary glm breaks tension poisson link sqrt": lambda: summary(
        glm("breaks ~ tension", poisson(link="sqrt"), warpbreaks)
    ),
    "summary glm breaks tension wool poisson link": lambda: summary(
        glm("breaks ~ tension + wool", poisson(link="identity"), warpbreaks)
    ),
    "summary glm breaks tension wool poisson powe": lambda: summary(
        glm("breaks ~ tension + wool", poisson(power(0.25)), warpbreaks)
    ),
    "summary glm Volume log Girth Height inverse_": lambda: summary(
        glm("Volume ~ log(Girth) + Height", inverse_gaussian(link="log"), trees)
    ),
    "summary glm resist x1 x2 inverse_gaussian wa": lambda: summary(
        glm("resist ~ x1 + x2", inverse_gaussian, wafer)
    ),
    "summary glm Volume Girth Gamma link identity": lambda: summary(
        glm("Volume ~ Girth", Gamma(link="identity"), trees, weights="Height")
    ),
    "summary glm Volume Girth gaussian link inver": lambda: summary(
        glm("Volume ~ Girth", gaussian(link="inverse"), trees)
    ),
    "summary glm Volume Girth quasi link log vari": lambda: summary(
        glm("Volume ~ Girth", quasi(link="log", variance="mu^2"), trees)
    ),
    "summary glm carb 1 hp quasi link log varianc": lambda: summary(
        glm("carb - 1 ~ hp", quasi(link="log", variance="mu"), mtcars)
    ),
    "summary glm am wt quasi link logit variance": lambda: summary(
        glm("am ~ wt", quasi(link="logit", variance="mu(1-mu)"), mtcars)
    ),
    "summary glm breaks tension negative_binomial": lambda: summary(
        glm("breaks ~ tension", negative_binomial(2), warpbreaks)
    ),
    "summary glm breaks 0 tension poisson warpbre": lambda: summary(
        glm("breaks ~ 0 + tension", poisson, warpbreaks, subset="-(1:3)")
    ),
    "summary glm breaks 0 poisson warpbreaks": lambda: summary(
        glm("breaks ~ 0", poisson, warpbreaks)
    ),
    "glm breaks 0 poisson warpbreaks": lambda: glm("breaks ~ 0", poisson, warpbreaks),
    "summary glm breaks wool poisson warpbreaks s": lambda: summary(
        glm("breaks ~ wool", poisson, warpbreaks, start=[3, 0], maxit=50)
    ),
    "summary glm breaks wool poisson warpbreaks m": lambda: summary(
        glm("breaks ~ wool", poisson, warpbreaks, mustart="breaks + 1")
    ),
    "summary glm am wt binomial mtcars control gl": lambda: summary(
        glm("am ~ wt", binomial, mtcars, control=glm_control(epsilon=0.001))
    ),
    "summary glm_nb Claims Age offset log Holders": lambda: summary(
        glm_nb("Claims ~ Age + offset(log(Holders))", Insurance)
    ),
    "summary update n wool": lambda: summary(update(n, ". ~ . - wool")),
    "names p": lambda: names(p),
    "names y": lambda: names(y),
    "names summary p": lambda: names(summary(p)),
    "family g": lambda: family(g),
    "logLik n": lambda: logLik(n),
    "logLik q": lambda: logLik(q),
    "logLik u": lambda: logLik(u),
    "AIC p n g": lambda: AIC(p, n, g),
    "BIC b": lambda: BIC(b),
    "sigma g": lambda: sigma(g),
    "vcov a": lambda: vcov(a),
    "weights b": lambda: weights(b),
    "b y": lambda: b["y"],
    "b linear predictors": lambda: b["linear.predictors"],
    "b weights": lambda: b["weights"],
    "b R": lambda: b["R"],
    "b effects head 3": lambda: b["effects"].head(3),
    "summary g cov scaled": lambda: summary(g)["cov.scaled"],
    "summary q deviance": lambda: summary(q)["deviance"],
    "fitted y head 5": lambda: fitted(y).head(5),
    "residuals y head 5": lambda: residuals(y).head(5),
    "residuals u type pearson head 3": lambda: residuals(u, type="pearson").head(3),
    "residuals g type working head 3": lambda: residuals(g, type="working").head(3),
    "residuals b type partial": lambda: residuals(b, type="partial"),
    "predict b se_fit True": lambda: predict(b, se_fit=True),
    "predict b type terms se_fit True": lambda: predict(b, type="terms", se_fit=True),
    "predict g wool A tension L H type response s": lambda: predict(
        g, {"wool": "A", "tension": ["L", "H"]}, type="response", se_fit=True
    ),
    "predict p wool A tension L se_fit True dispe": lambda: predict(
        p, {"wool": "A", "tension": "L"}, se_fit=True, dispersion=2
    ),
    "predict p wool A tension L type response se_": lambda: predict(
        p, {"wool": "A", "tension": "L"}, type="response", se_fit=True
    ),
    "predict o District 1 Age 35 Holders 10 20 ty": lambda: predict(
        o, {"District": "1", "Age": ">35", "Holders": [10, 20]}, type="response"
    ),
    "simulate b 2 seed 1": lambda: simulate(b, 2, seed=1),
    "simulate p 2 seed 1 head 3": lambda: simulate(p, 2, seed=1).head(3),
    "simulate n 2 seed 1 head 3": lambda: simulate(n, 2, seed=1).head(3),
    "simulate g 1 seed 1 head 3": lambda: simulate(g, 1, seed=1).head(3),
    "simulate u 1 seed 1 head 3": lambda: simulate(u, 1, seed=1).head(3),
    "simulate glm factor am wt binomial mtcars 2": lambda: simulate(
        glm("factor(am) ~ wt", binomial, mtcars), 2, seed=1
    ).head(6),
    "ilogit coef b": lambda: ilogit(coef(b)),
    "logit 0 1 0 5": lambda: logit([0.1, 0.5]),
}


@pytest.mark.parametrize("name", PRINTED)
def test_text_is_rs(r, name):
    r.assert_prints(name, console_text(PRINTED[name]()))


@pytest.mark.parametrize("name", ["b", "q", "g", "u", "o"])
def test_numbers_are_rs(r, name):
    model = globals()[name]
    r.assert_close(f"coef {name}", coef(model))
    r.assert_close(f"vcov {name}", vcov(model), atol=1e-15)
    r.assert_close(f"residuals {name}", residuals(model), atol=1e-9)
