import numpy as np
import pytest

from regress import RegressError, confint, contrast, data, emmeans, lm, summary

sprays = emmeans(lm("count ~ spray", data("InsectSprays").drop([1, 2, 3, 4, 30])), "spray")
teeth = data("ToothGrowth")
doses = emmeans(lm("len ~ supp * factor(dose)", teeth), "~ dose | supp")
logs = emmeans(lm("log(len) ~ supp + factor(dose)", teeth), "dose", type="response")

FAMILIES = {
    "revpairwise": ("revpairwise", {}),
    "trt.vs.ctrl": ("trt.vs.ctrl", {}),
    "trt.vs.ctrlk": ("trt.vs.ctrlk", {}),
    "eff": ("eff", {}),
    "del.eff": ("del.eff", {}),
    "poly": ("poly", {}),
    "helmert": ("helmert", {}),
    "identity": ("identity", {}),
    "control by name": ("trt.vs.ctrl", {"ref": "C", "reverse": True}),
    "two controls": ("dunnett", {"ref": [1, 3], "exclude": 2}),
    "consec": ("consec", {"adjust": "holm"}),
    "mean_chg": ("mean_chg", {"adjust": "none", "reverse": True}),
    "some pairs": ("pairwise", {"include": ["A", "B", "F"], "name": "sprays"}),
    "two degrees": ("poly", {"max_degree": 2}),
    "custom": (
        {"A - B": [1, -1, 0, 0, 0, 0], "weak": [0, 0, 0.5, 0.5, 0, -1]},
        {"adjust": "tukey"},
    ),
}
SUMMARIES = {
    "one family": {"by": None},
    "regrouped": {"by": "contrast"},
    "right side": {"side": ">", "null": 2, "infer": True},
    "left side": {"side": "<", "adjust": "scheffe", "infer": True, "level": 0.8},
    "bare": {"infer": False},
    "null for each": {"null": [1, 2, 3]},
}


@pytest.mark.parametrize("name", FAMILIES)
def test_families(r, name):
    method, options = FAMILIES[name]
    r.assert_prints(name, contrast(sprays, method, **options))


@pytest.mark.parametrize("name", SUMMARIES)
def test_summaries(r, name):
    r.assert_prints(name, summary(doses.pairs(), **SUMMARIES[name]))


@pytest.mark.parametrize(
    "adjust", ["tukey", "scheffe", "sidak", "bonferroni", "holm", "fdr", "dunnett", "none"]
)
def test_adjustments(r, adjust):
    r.assert_prints(f"means {adjust}", confint(sprays, adjust=adjust))
    r.assert_prints(f"pairs {adjust}", summary(doses.pairs(), infer=True, adjust=adjust))
    table = summary(sprays.pairs(), infer=True, adjust=adjust)
    r.assert_close(f"p {adjust}", table["p.value"], atol=1e-8)
    # R stops its search for these two critical values early.
    r.assert_close(f"upper {adjust}", table["upper"], atol=2e-4 * (adjust in ("tukey", "dunnett")))


@pytest.mark.parametrize("adjust", ["scheffe", "sidak"])
def test_families_with_gaps(r, adjust):
    gappy = emmeans(lm("mpg ~ factor(cyl) * factor(gear)", data("mtcars")), "~ gear | cyl")
    r.assert_prints(f"gaps {adjust}", confint(gappy.pairs(), adjust=adjust))


def test_other_groupings(r):
    r.assert_prints("simple", doses.pairs(simple="supp"))
    r.assert_prints("differences of differences", doses.pairs(exclude=2).pairs(by=None))


def test_log_scale(r):
    r.assert_prints("test", logs.test(np.log(20)))
    r.assert_prints("no ratios", logs.pairs(ratios=False))
    r.assert_prints("not a contrast", contrast(logs, {"total": [1, 1, 1]}))


def test_means_with_contrasts(r):
    both = emmeans(lm("len ~ supp", teeth), "pairwise ~ supp")
    r.assert_prints("both parts", confint(both, level=0.9))
    assert repr(both.pairs()) == repr(contrast(both, "pairwise")) == repr(both["contrasts"])
    assert list(both.to_frame())[:3] == ["supp", "contrast", "emmean"]
    assert list(both.tidy()["estimate"]) == [
        *both.test().emmeans["emmean"],
        *both.test().contrasts["estimate"],
    ]
    with pytest.raises(RegressError, match="not its summary"):
        summary(both).pairs()


def test_mvt(r):
    table = summary(contrast(logs, "consec", type="link"), infer=True)
    r.assert_close("mvt p", table["p.value"], atol=1e-8)
    r.assert_close("mvt critical", ((table["upper"] - table["estimate"]) / table["SE"])[0], 1e-6)
    assert "P value adjustment: mvt method for 2 tests" in repr(table)


def test_mvt_of_balanced_pairs_is_tukeys(r):
    p = summary(doses.pairs(), adjust="mvt")["p.value"]
    np.testing.assert_allclose(p, r.values["frame"]["p.value"], atol=2e-5)


@pytest.mark.parametrize(
    ("name", "frame"),
    [
        ("tidy means", lambda: doses.tidy(conf_int=True, conf_level=0.8)),
        ("tidy pairs", lambda: doses.pairs().tidy()),
        ("tidy ratios", lambda: logs.pairs(adjust="none").tidy(conf_int=True)),
        ("frame", lambda: doses.pairs().to_frame()),
    ],
)
def test_frames(r, name, frame):
    actual = frame()
    assert list(actual) == list(r.values[name])
    for column, expected in r.values[name].items():
        if isinstance(expected[0], str):
            assert list(actual[column]) == expected
        else:
            np.testing.assert_allclose(actual[column], expected, atol=1e-9)


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ({"short": [1, -1]}, {}, "must be 6 numbers"),
        ({}, {}, "method is empty"),
        ([1, -1, 0, 0, 0, 0], {}, "coefficients under their labels"),
        ("pairwise", {"adjst": "none"}, "Did you mean 'adjust'"),
        ("pairwise", {"reverse": "no"}, "reverse must be True or False"),
        ("eff", {"ref": 2}, "no argument 'ref'"),
        ("trt.vs.ctrl", {"ref": 0}, "ref"),
        ("trt.vs.ctrl", {"ref": "Z"}, "Z"),
        ("trt.vs.ctrl", {"exclude": 1}, "reference level is excluded"),
        ("trt.vs.ctrl", {"ref": list("ABCDEF")}, "leave some"),
        ("pairwise", {"exclude": 1, "include": 2}, "not both"),
        ("pairwise", {"by": "spray"}, "nothing to compare"),
        ("pairwise", {"by": None, "simple": "spray"}, "not both"),
        ("poly", {"max_degree": 0}, "from 1 to 20"),
        ("pairwise", {"adjust": "lsd"}, "adjust must be one of"),
        ("pairwise", {"level": 95}, "between 0 and 1"),
        ("pairwise", {"infer": "yes"}, "infer takes"),
        ("pairwise", {"null": "zero"}, "null must be a number"),
        ("pairwise", {"null": [1, 2]}, "each of the 15 tests"),
    ],
)
def test_bad_arguments(method, options, message):
    with pytest.raises(RegressError, match=message):
        summary(contrast(sprays, method, **options))


def test_mvt_has_a_limit():
    means = emmeans(lm("len ~ dose", teeth), "dose", at={"dose": np.arange(16)})
    with pytest.raises(RegressError, match="at most 100"):
        summary(means.pairs(), adjust="mvt")


def test_columns_are_taken_by_name_and_slips_are_named():
    np.testing.assert_array_equal(sprays["SE"], sprays.to_frame()["SE"])
    with pytest.raises(RegressError, match="no argument 'conf_int'"):
        summary(sprays).tidy(conf_int=True)
    with pytest.raises(RegressError, match="Did you mean 'pairs'"):
        sprays.pair()
