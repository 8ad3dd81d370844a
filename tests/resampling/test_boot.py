# ruff: noqa: ARG001, ARG005
import copy
import pickle

import numpy as np
import pytest

from regress import (
    RegressError,
    RegressWarning,
    boot,
    boot_ci,
    c,
    coef,
    data,
    inv_logit,
    lm,
    median,
    plot,
    progress,
    rnorm,
    runif,
    set_seed,
    tidy,
)
from regress.results.display import console_text

pytestmark = pytest.mark.filterwarnings("ignore:extreme order")

x = np.array([3, 9, 4, 7, 1, 12, 20.0])
s = list("babaabc")
cars = data("cars")
log, exp = np.log, np.exp


def given(d, i):
    return i


def moments(d, i, k=1):
    return c(m=k * d[i - 1].mean(), v=k**2 * d[i - 1].var(ddof=1) / 7)


def line(d, rows):
    return coef(lm("dist ~ speed", d, subset="rows"))


@pytest.mark.parametrize("stype", "if")
@pytest.mark.parametrize("sim", ["ordinary", "balanced", "permutation"])
def test_draws_are_boots(r, sim, stype):
    set_seed(1)
    r.assert_close(f"{sim} {stype}", boot(x, given, 4, sim, stype)["t"])
    r.assert_close(f"{sim} {stype} strata", boot(x, given, 4, sim, stype, s)["t"])
    r.assert_close(f"{sim} {stype} next", runif(1))


def test_weights_add_up_to_one_in_each_stratum():
    weights = boot(x, given, 9, stype="w", strata=s).t
    np.testing.assert_allclose([np.bincount([1, 0, 1, 0, 0, 1, 2], row) for row in weights], 1)


def test_simple_draws_between_the_statistics_own(r):
    set_seed(1)
    r.assert_close("simple", boot(x, lambda d, i: c(i, runif(1)), 4, strata=s, simple=True).t)


def test_text(r):
    def draw(d, p):
        return rnorm(7, p)

    def gaps(d, i):
        return [None, 1, None if i[0] == 2 else i[0]]

    set_seed(2)
    r.assert_prints("ordinary", boot(x, moments, 50, k=3))
    r.assert_prints("strata", boot(x, moments, R=50, strata=s))
    r.assert_prints("balanced", boot(x, gaps, 50, sim="balanced", strata=s))
    r.assert_prints("parametric", boot(x, median, 50, "parametric", ran_gen=draw, mle=3))
    r.assert_prints("gaps", boot(x, gaps, 20))
    r.assert_prints("defaults", boot(x, moments, 50, sim="ordinary", stype="i")["call"])


def test_a_models_coefficients(r):
    set_seed(3)
    b = boot(cars, line, R=99)
    r.assert_prints("line", b)
    with pytest.warns(RegressWarning, match="variances needed"):
        r.assert_prints("slope", boot_ci(b, index=2))
    for method in ("perc", "bca", "basic", "norm"):
        r.assert_prints(method, console_text(tidy(b, True, 0.8, method)))
    assert tidy(b, exponentiate=True)["statistic"].tolist() == np.exp(b.t0).tolist()


def test_a_named_argument_may_come_first(r):
    def coefficients(formula_, data, indices):
        return coef(lm(formula_, data.iloc[indices - 1]))

    set_seed(3)
    b = boot(cars, coefficients, R=99, formula="dist ~ speed")
    r.assert_prints("perc", console_text(tidy(b, True, 0.8)))
    assert repr(b.call).endswith("formula = dist ~ \n    speed)")


def test_intervals(r):
    def slope(t):
        return 1 / t

    set_seed(4)
    b = boot(x, moments, 499)
    with pytest.warns(RegressWarning, match="extreme order"):
        ci = boot_ci(b, conf=[0.9, 0.999])
    r.assert_prints("levels", ci)
    for part in ("normal", "basic", "student", "percent", "bca"):
        r.assert_close(part, ci[part])
    r.assert_prints("normal", boot_ci(b, type="norm", var_t0=6)["normal"])
    r.assert_prints("log", boot_ci(b, h=log, hdot=slope, hinv=exp))
    r.assert_prints("on log", boot_ci(b, type=["norm", "bca"], var_t0=6, h=log, hdot=slope))
    for name in ("1e-07", "0.02", "1.25", "100", "-1e+05"):
        b = boot(x, moments, 499, k=float(name))
        r.assert_prints(f"scale {name}", boot_ci(b, type=["norm", "basic", "perc"]))
    b = boot(x - 8, moments, 499)
    r.assert_prints("zero", boot_ci(b, type="basic"))


def test_each_way_to_influence(r):
    def spread(d, i):
        return d[i - 1].std(ddof=1)

    y, g = cars["dist"].to_numpy()[:20], np.repeat([1, 2], [8, 12])
    set_seed(5)
    for R in (19, 20, 21, 200):
        r.assert_close(f"bca {R}", boot_ci(boot(y, spread, R), 0.5, "bca").bca)
        r.assert_close(f"bca strata {R}", boot_ci(boot(y, spread, R, strata=g), 0.5, "bca").bca)
    b = boot(y, lambda d, w: w @ d**2 / (w @ d), 200, stype="w")
    r.assert_close("bca weights", boot_ci(b, 0.5, "bca").bca, rtol=1e-7)


def test_inv_logit(r):
    r.assert_close("inv.logit", inv_logit([-800, -1, 0, 3]))


def test_the_plot_marks_the_observed_value():
    b = boot(x, moments, 99)
    left, right = plot(b, index=2).axes
    assert left.lines[-1].get_xdata()[0] == b.t0["v"]
    assert right.get_xlabel() == "Quantiles of Standard Normal"


def test_intervals_can_be_stored_and_leave_the_stream_alone():
    set_seed(1)
    b, following = boot(x, moments, 99), runif(1)
    set_seed(1)
    ci = boot_ci(boot(x, moments, 99))
    assert runif(1) == following
    assert pickle.loads(pickle.dumps(ci)).bca.equals(boot_ci(b).bca)


def test_later_changes_to_the_data_do_not_reach_the_jackknife():
    frame = cars.copy()
    b = boot(frame, lambda d, i: d["dist"].to_numpy()[i - 1].mean(), 40)
    before = boot_ci(b, 0.5, "bca").bca
    frame.loc[1, "dist"] = 999
    assert boot_ci(b, 0.5, "bca").bca.equals(before)
    assert boot_ci(copy.deepcopy(b), 0.5, "bca").bca.equals(before)
    with pytest.raises(RegressError, match="cannot hold a lambda"):
        boot_ci(pickle.loads(pickle.dumps(b)), 0.5, "bca")


def test_only_long_runs_show_progress(capsys, monkeypatch):
    boot(x, given, 5)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    boot(x, given, 5)
    assert "replicates" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: boot(x, lambda d, i: d[i].mean(), 5), "count from 1"),
        (lambda: boot(cars, lambda d, i: d.iloc[i].mean(), 5), "count from 1"),
        (lambda: boot(x, lambda d, i: np.unique(i), 50), "7 values for the data"),
        (lambda: boot(x, lambda d, i: "a", 5), "result of statistic must be numeric"),
        (lambda: boot(x, 3, 5), "must be a function"),
        (lambda: boot(x, lambda d: d.mean(), 5), "then the indices"),
        (lambda: boot(cars, given, 5, strata="speed"), "not a name"),
        (lambda: boot_ci(boot(x, moments, 9), L=[1, 2]), "each of 7 rows"),
        (lambda: boot([], given, 5), "no rows"),
        (lambda: boot(x, given, 0), "R must be"),
        (lambda: boot(np.zeros(1000), given, 10**6), "simple=True"),
        (lambda: boot(x, given, 5, strata=[1, 2]), "each of 7 rows"),
        (lambda: boot(x, given, 5, strata=[None, *s[1:]]), "missing"),
        (lambda: boot(x, given, 5, weights=x), "not supported"),
        (lambda: boot(x, given, 5, mle=1), "parametric"),
        (lambda: boot_ci(x), "result of boot"),
        (lambda: boot_ci(boot(x, lambda d, i: d.mean(), 5), type="perc"), "every replicate is 8"),
        (lambda: boot_ci(boot(x, moments, 9), index=0), "index must be"),
        (lambda: boot_ci(boot(x, moments, 9), conf=95), "between 0 and 1"),
        (lambda: boot_ci(boot(x, moments, 9), type="stud", index=1), "variances needed"),
        (lambda: boot_ci(boot(x, moments, 9), t0=1), "go together"),
        (lambda: boot_ci(boot(x, lambda d, i: d[i - 1].min(), 99), type="bca"), "one side"),
    ],
)
def test_bad_input(action, message):
    set_seed(1)
    with pytest.raises(RegressError, match=message):
        action()
