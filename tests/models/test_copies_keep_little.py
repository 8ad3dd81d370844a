"""Every result copies, prints the same afterwards, and keeps only the data that it used."""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest

import regress as r
from regress.dispatch import NotApplicableError
from regress.results.display import console_text

UNUSED, OUTSIDE, UNRELATED = 1234.56789, 98.7654321, 555.4443332
pytestmark = pytest.mark.filterwarnings("ignore::regress.RegressWarning")


def survey():
    x, z, noise = np.random.default_rng(1).normal(size=(3, 40))
    group = np.arange(40) % 5
    frame = pd.DataFrame({"y": x + noise + group, "x": x, "z": z, "unused": UNUSED})
    frame = frame.assign(g=list("abcde") * 8, yes=r.factor(noise > 0), keep=np.arange(40) > 0)
    frame.loc[0, "x"] = OUTSIDE
    return frame


F, KEPT = "y ~ x + z", {"subset": "keep"}
FITS = {
    "lm": lambda d: r.lm(F, d, **KEPT),
    "glm": lambda d: r.glm("yes ~ x + z", r.binomial, d, **KEPT),
    "strata": lambda d: r.aov("y ~ x + Error(g)", d, **KEPT),
    "gls": lambda d: r.gls(F, d, r.corAR1(form="~ 1 | g"), r.varIdent(form="~ 1 | yes"), **KEPT),
    "rlm": lambda d: r.rlm(F, d, **KEPT),
    "rq": lambda d: r.rq(F, 0.4, d, **KEPT),
    "rqs": lambda d: r.rq(F, [0.3, 0.6], d, **KEPT),
    "lqs": lambda d: r.lqs(F, d, nsamp=50, **KEPT),
    "lmer": lambda d: r.lmer("y ~ x + (1 | g)", d, **KEPT),
    "pcr": lambda d: r.pcr(F, data=d, validation="CV", **KEPT),
    "lm_ridge": lambda d: r.lm_ridge(F, d, lambda_=[0, 1], **KEPT),
    "loess": lambda d: r.loess(F, d, **KEPT),
    "regsubsets": lambda d: r.regsubsets(F, d, **KEPT),
    "prcomp of a formula": lambda d: r.prcomp("~ x + z", data=d, **KEPT),
    "prcomp": lambda d: r.prcomp(d[1:][["x", "z"]]),
    "smooth_spline": lambda d: r.smooth_spline(d["x"][1:], d["y"][1:], df=4),
    "glmnet": lambda d: r.glmnet(d[1:][["x", "z"]], d["y"][1:], nlambda=5),
    "cv_glmnet": lambda d: r.cv_glmnet(d[1:][["x", "z"]], d["y"][1:], nfolds=3, nlambda=5),
    "lars": lambda d: r.lars(d[1:][["x", "z"]], d["y"][1:]),
    "parsnip": lambda d: r.fit(r.linear_reg(), F, d[1:]),
    "workflow": lambda d: r.fit(r.add_formula(r.add_model(r.workflow(), r.linear_reg()), F), d[1:]),
    "cv_glm": lambda d: r.cv_glm(d[1:], r.glm(F, data=d[1:]), K=3),
    "modelsummary": lambda d: r.modelsummary([FITS["lm"](d), FITS["lmer"](d)]),
    "emmeans": lambda d: r.emmeans(r.lm("y ~ x + g", d, **KEPT), "g"),
    "contrast": lambda d: r.pairs(FITS["emmeans"](d)),
    "emmeans of lmer": lambda d: r.emmeans(r.lmer("y ~ x + yes + (1 | g)", d, **KEPT), "yes"),
    "emmeans of gls": lambda d: r.emmeans(r.gls("y ~ x + g", d, r.corAR1(), **KEPT), "g"),
    "ranef": lambda d: r.ranef(FITS["lmer"](d)),
    "coef of lmer": lambda d: r.coef(FITS["lmer"](d)),
    "VarCorr": lambda d: r.VarCorr(FITS["lmer"](d)),
    "intervals": lambda d: r.intervals(r.gls(F, d, r.corAR1(), **KEPT)),
    "RMSEP": lambda d: r.RMSEP(FITS["pcr"](d)),
    "boot_ci": lambda d: r.boot_ci(bootstrap(d[1:]), type="perc"),
}


def bootstrap(d):
    unrelated = np.array([UNRELATED])
    return r.boot(d, lambda rows, i: rows["y"].to_numpy()[i - 1].mean() + 0 * len(unrelated), 50)


# The data is one of their parts, as in R.
HOLDERS = {
    "boot": bootstrap,
    "initial_split": r.initial_split,
    "vfold_cv": lambda d: r.vfold_cv(d, 3),
    "fit_resamples": lambda d: r.fit_resamples(r.linear_reg(), F, r.vfold_cv(d, 3)),
    "last_fit": lambda d: r.last_fit(r.linear_reg(), F, r.initial_split(d)),
}


def with_summary(result):
    try:
        return [result, result.summary()] if hasattr(type(result), "summary") else [result]
    except NotApplicableError:
        return [result]


@pytest.mark.parametrize("name", FITS | HOLDERS)
def test_a_copy_prints_the_same_and_holds_nothing_else(name):
    unrelated = np.array([UNRELATED])
    r.set_seed(1)
    for result in with_summary((FITS | HOLDERS)[name](survey())):
        stored = pickle.dumps(result)
        for twin in (pickle.loads(stored), copy.deepcopy(result)):
            assert console_text(twin) == console_text(result)
        for secret in (*unrelated, *((UNUSED, OUTSIDE) if name in FITS else ())):
            assert np.float64(secret).tobytes() not in stored, secret
