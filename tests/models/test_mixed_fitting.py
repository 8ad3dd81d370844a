"""What `lmer` refuses, what it says, and the algebra beneath it."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import regress as rg
from regress import RegressError, RegressWarning, data, lmer, lmerControl
from regress.models.mixed import cholesky
from regress.models.mixed.criterion import Point

sleep = data("sleepstudy", package="lme4").assign(
    one="a", row=range(180), w=lambda d: d["Days"] + 1
)
SLOPES = "Reaction ~ Days + (Days | Subject)"


@pytest.fixture(scope="module")
def m():
    return lmer(SLOPES, sleep)


@pytest.mark.parametrize(
    ("right", "message"),
    [
        ("(1 | one)", "grouping factor one has only one level"),
        ("(1 | row)", "grouping factor row has a level for each of the 180 rows"),
        ("(factor(Days) | Subject)", "180 random effects for 180 rows"),
        ("(factor(row) | Subject)", "grouping factor goes after the bar"),
        ("Days", r"no random term.*use lm\(\)"),
        ("Days + 1 | Subject", "needs parentheses"),
        ("Days * (1 | Subject)", "can only be added"),
        ("(0 | Subject)", "no effects"),
        ("(1 | 1)", "grouping factor must follow"),
        ("(1 | Subject | Days)", "one bar"),
        ("ar1(Days | Subject)", r"ar1\(\) is not supported"),
        ("(1 | Subjet)", "Did you mean 'Subject'"),
        ("(log(Days) | Subject)", "nfinite"),
        ("I(Reaction / 2) + (1 | Subject)", "fit the response exactly"),
    ],
)
def test_refused_formulas(right, message):
    with pytest.raises(RegressError, match=message):
        lmer(f"Reaction ~ {right}", sleep)


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda _: rg.lm(SLOPES, sleep), r"only lmer\(\) fits"),
        (lambda m: m.predict({"Days": [1], "Subject": ["x"]}), "new levels of Subject: 'x'"),
        (lambda m: m.predict({"Days": [1]}), "no column 'Subject'.*re_form"),
        (lambda m: m.predict(re_form="~ (1 | Subject)"), "must repeat random terms"),
        (lambda m: m.anova(m.update(". ~ . - Days"), refit=False), "same fixed effects"),
        (lambda m: m.lrtest(), "by REML"),
        (lambda m: m.anova(m.update(subset="Days > 0")), "180 and 162 rows"),
        (lambda m: m.refit([1, 2]), "2 values"),
        (lambda m: m.update(start=[1]), "random terms need 3"),
        (lambda m: m.refitML().emmeans("Days", lmer_df="kenward-roger"), "REML=True"),
        (lambda m: rg.KRmodcomp(m, m), "must be nested"),
        (lambda _: lmerControl("bobyqa"), "one optimiser"),
        (lambda _: rg.fixef(rg.lm("Reaction ~ Days", sleep)), "does not apply"),
    ],
)
def test_misuse(m, misuse, message):
    with pytest.raises(RegressError, match=message):
        misuse(m)


def test_a_singular_fit_is_reported():
    with pytest.warns(RegressWarning, match=r"singular.*'Batch'"):
        fit = lmer("Yield ~ (1 | Batch)", data("Dyestuff2", package="lme4"))
    assert fit.isSingular()
    assert fit.getME("theta").iloc[0] == 0


def test_groups_that_are_also_fixed_are_reported():
    quiet = lmerControl(check_conv_singular="ignore")
    with pytest.warns(RegressWarning, match="groups of 'Subject' apart"):
        lmer("Reaction ~ Subject + (1 | Subject)", sleep, control=quiet)


def test_a_failure_to_converge_is_reported():
    with pytest.warns(RegressWarning, match="failed to converge"):
        fit = lmer(SLOPES, sleep, control=lmerControl(optCtrl={"maxit": 1}), start=[9, 0, 9])
    assert "failed to converge" in repr(fit)
    assert "failed to converge" in repr(fit.summary())


def test_a_response_that_is_constant_in_groups_does_not_converge():
    with pytest.warns(RegressWarning, match="failed to converge"):
        lmer("as.numeric(Subject) ~ (1 | Subject)", sleep)


def test_units_and_origins_do_not_matter(m):
    moved = lmer(
        SLOPES, sleep.assign(Days=1e6 * (sleep["Days"] + 2000), Reaction=sleep["Reaction"] + 1e7)
    )
    np.testing.assert_allclose(moved.residuals(), m.residuals(), atol=1e-6)
    assert not moved.isSingular()


def test_variances_of_very_different_sizes():
    spread = sleep.assign(
        Reaction=sleep["Reaction"] + 1e6 * sleep["Subject"].cat.codes.astype(float)
    )
    within = rg.lm("Reaction ~ Days + Subject", spread)
    assert lmer("Reaction ~ Days + (1 | Subject)", spread).sigma() == pytest.approx(within.sigma())


def test_the_scale_of_the_weights_does_not_matter():
    one, other = (lmer(SLOPES, sleep[5:], weights=w) for w in ("w", "4 * w"))
    for result in (lambda f: f.emmeans("Days")["df"], lambda f: f.simulate(seed=1)):
        np.testing.assert_allclose(result(one), result(other), rtol=1e-6)


def test_rows_of_weight_zero_do_not_count():
    weighted, cut = (
        lmer(SLOPES, sleep, weights="Days"),
        lmer(SLOPES, sleep, weights="Days", subset="Days > 0"),
    )
    assert weighted.BIC() == pytest.approx(cut.BIC())
    np.testing.assert_allclose(weighted.vcov(), cut.vcov(), rtol=1e-6)


def test_a_copy_predicts_from_variables_that_only_random_terms_use():
    fit = lmer("Reaction ~ (scale(Days) | factor(Subject))", sleep)
    twin = pickle.loads(pickle.dumps(fit))
    np.testing.assert_allclose(twin.predict(sleep[:3]), fit.fitted()[:3])


def test_a_row_with_no_group_has_no_prediction(m):
    new = pd.DataFrame({"Days": [1, 1], "Subject": ["308", None]})
    assert m.predict(new).isna().tolist() == [False, True]


def test_step_keeps_the_random_terms(m):
    best = m.update(". ~ . + I(sin(row))").step(trace=0)
    assert best.formula() == SLOPES


@pytest.fixture(scope="module")
def tangled():
    """Nested, then crossed within blocks, then crossed throughout."""
    rng = np.random.default_rng(1)
    sizes = {"block": 40, "a": 3, "b": 2, "year": 4}
    frame = pd.DataFrame({name: rng.integers(size, size=600) for name, size in sizes.items()})
    frame["x"], frame["y"] = rng.normal(size=(2, 600))
    formula = "y ~ x + (x | block:a) + (1 | block:b) + (x || block) + (1 | year)"
    return lmer(formula, frame, control=lmerControl(check_conv_singular="ignore"))


@pytest.mark.parametrize("size", [0.001, 1.0])
def test_the_criterion_and_its_gradient_are_the_textbooks(tangled, size):
    problem, layout = tangled.point.problem, tangled.point.layout
    theta = size * np.linspace(0.5, 1.5, len(layout.entries))
    point = Point(problem, layout.unpacked(theta))
    assert point.root.split > 240
    half, x, y = (
        (layout.z @ point.scaling).toarray(),
        problem.columns[:, :-1],
        problem.columns[:, -1],
    )
    precision = np.linalg.inv(np.eye(600) + half @ half.T)
    information, scores = x.T @ precision @ x, x.T @ precision @ y
    squares = y @ precision @ y - scores @ np.linalg.solve(information, scores)
    logs = np.linalg.slogdet(information)[1] + problem.log_scale - np.linalg.slogdet(precision)[1]
    assert point.value == pytest.approx(logs + 598 * (1 + np.log(2 * np.pi * squares / 598)), 1e-12)
    ends = [
        [Point(problem, layout.unpacked(theta + sign * step)).value for sign in (-1, 1)]
        for step in 1e-5 * np.eye(len(theta))
    ]
    np.testing.assert_allclose(point.gradient(), np.diff(ends)[:, 0] / 2e-5, rtol=1e-5, atol=1e-6)


def test_nested_factors_stay_sparse():
    rows = np.arange(8000)
    frame = pd.DataFrame({"a": rows // 40, "b": rows // 8, "c": rows // 2})
    rng = np.random.default_rng(1)
    frame["y"] = rng.normal(size=8000) + sum(rng.normal(size=4000)[frame[g]] for g in "abc")
    root = lmer("y ~ (1 | a/b/c)", frame).point.root
    assert not root.tail.size
    assert root.head.nnz == 3 * 4000 + 2 * 1000 + 200


def test_too_many_crossed_effects_are_refused():
    size = cholesky.MAX_CROSSED + 1
    chain = sparse.csr_array(sparse.diags([1.0, 3.0, 1.0], [-1, 0, 1], (size, size)))
    with pytest.raises(RegressError, match="limit is 12,000"):
        cholesky.inverse_root(chain, [size])


def test_plots(m):
    points = rg.plot(m).collections[0].get_offsets()
    np.testing.assert_allclose(points, np.column_stack([m.fitted(), m.residuals()]))
    panels = rg.plot(m, "resid(., scaled = TRUE) ~ Days | Subject", abline=0).axes
    assert [axes.get_title() for axes in panels[:2]] == ["308", "309"]
    second = np.column_stack([sleep["Days"], m.residuals() / m.sigma()])[10:20]
    np.testing.assert_allclose(panels[1].collections[0].get_offsets(), second)
    effects = m.ranef()["Subject"]
    np.testing.assert_allclose(rg.plot(m.ranef()).collections[0].get_offsets(), effects)
    first = rg.dotplot(m.ranef()).axes[0]
    np.testing.assert_allclose(
        first.collections[1].get_offsets()[:, 0], np.sort(effects.iloc[:, 0])
    )
