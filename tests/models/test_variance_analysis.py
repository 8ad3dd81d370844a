import pickle

import pytest

from regress import (
    AovModel,
    RegressError,
    aov,
    coef,
    confint,
    data,
    glance,
    summary,
    summary_lm,
    tidy,
    update,
)
from regress.results.display import console_text

npk, genotype, airquality, pvc = map(data, ["npk", "genotype", "airquality", "pvc"])
FITS = {
    "confounded": aov("yield ~ block + N * P * K", npk),
    "unbalanced": aov("Wt ~ Litter * Mother", genotype),
    "missing": aov("Ozone ~ factor(Month) + Wind", airquality),
    "orthogonal": aov(
        "yield ~ N * P",
        npk,
        subset='K == "1" | K == "0"',
        contrasts={"N": "contr.sum", "P": "contr.sum"},
    ),
    "weighted": aov("Wt ~ Mother - 1", genotype, weights="as.numeric(Litter) - 1"),
    "saturated": aov("yield ~ N * P", npk, subset="1:4"),
    "empty": aov("yield ~ 1", npk),
    "several": aov("cbind(Ozone, log(Temp)) ~ factor(Month)", airquality),
    "updated": update(aov("Wt ~ Litter * Mother", genotype), ". ~ . - Litter:Mother"),
}


@pytest.mark.parametrize("name", FITS)
def test_fit_and_summary_print_as_in_r(r, name):
    r.assert_prints(name, FITS[name])
    r.assert_prints(f"summary {name}", summary(FITS[name]))


def test_aliased_coefficients_are_left_out(r):
    fit = FITS["confounded"]
    r.assert_prints("coef", coef(fit))
    r.assert_prints("complete coef", coef(fit, complete=True))
    r.assert_prints("confint", confint(fit))
    r.assert_prints("confint of some", confint(fit, [2, 12], level=0.9))


def test_summary_by_coefficient(r):
    r.assert_prints("summary.lm", summary_lm(FITS["confounded"]))


def test_tidy_tables(r):
    fit = FITS["unbalanced"]
    r.assert_prints("tidy", console_text(tidy(fit)))
    r.assert_prints("tidy", console_text(tidy(summary(fit))))
    r.assert_prints("tidy intercept", console_text(tidy(fit, intercept=True)))
    r.assert_prints("glance", console_text(glance(fit)))


def test_several_responses_have_a_table_each(r):
    tables, sums = summary(FITS["several"]), r.numbers("several sums")
    assert tables["Ozone"]["Sum Sq"].tolist() == pytest.approx(sums[:, 0])
    assert tidy(tables)["response"].tolist() == ["Ozone", "Ozone", "2", "2"]
    assert tidy(tables)["sumsq"].tolist() == pytest.approx(sums.T.ravel())


def test_summary_options(r):
    fit = aov("psize ~ operator * resin", pvc, contrasts={"operator": "contr.poly"})
    both = {"operator": {"L": 1, "Q": 2}, "resin": {"first": 1, "second": 2}}
    groups = {"resin": {"first": [1, 2, 3], "rest": range(4, 8)}}
    r.assert_prints("split in groups", summary(fit, split=groups))
    r.assert_prints("intercept", summary(fit, intercept=True))
    r.assert_prints("split", summary(fit, split={"operator": both["operator"]}))
    r.assert_prints("split both", summary(fit, split=both))
    r.assert_prints("split main effects", summary(fit, split=both, expand_split=False))


@pytest.mark.parametrize(
    ("split", "message"),
    [
        ({"Liter": {"a": 1}}, "Did you mean 'Litter'"),
        ({"Litter": {"a": 0}}, "from 1 to 3"),
        ({"Litter": {"a": []}}, "from 1 to 3"),
        ({"Litter": [1, 2]}, "dict of dicts"),
    ],
)
def test_bad_split_is_refused(split, message):
    with pytest.raises(RegressError, match=message):
        summary(FITS["unbalanced"], split=split)


@pytest.mark.parametrize("key", [0, 1, [1]])
def test_summary_is_not_a_list(key):
    with pytest.raises(RegressError, match="the table itself"):
        summary(FITS["unbalanced"])[key]


def test_stored_fit_and_summary_print_the_same(r):
    fit, table = pickle.loads(pickle.dumps((FITS["missing"], summary(FITS["missing"]))))
    assert isinstance(fit, AovModel)
    r.assert_prints("missing", fit)
    r.assert_prints("summary missing", table)
