import numpy as np
import pandas as pd
import pytest

from regress import (
    RegressError,
    aggregate,
    by,
    colMeans,
    data,
    diag,
    lm,
    mean,
    median,
    quantile,
    sapply,
    sd,
    show,
    split,
    summary,
    table,
    tapply,
)

mtcars, w = data("mtcars"), data("warpbreaks")
d = pd.DataFrame(
    {
        "g": pd.Categorical(["b", "a", None, "b", "a", "b"], ["b", "a", "z"]),
        "s": ["x", "Y", "x", None, "x", "x"],
        "k": [10.0, 2, 2, 10, 2, 2],
        "y": [1.5, 2, 4, 8, None, 32],
    },
    range(1, 7),
)
iris = data("iris")

CASES = {
    "tapply": lambda: tapply(d["y"], d["g"], sum),
    "tapply passes on": lambda: tapply(d["y"], d["k"], mean, na_rm=True),
    "tapply title": lambda: tapply(w["breaks"], {"wool": w["wool"]}, sd),
    "tapply two": lambda: tapply(mtcars["mpg"], [mtcars["cyl"], mtcars["gear"]], mean),
    "tapply three": lambda: tapply(mtcars["hp"], mtcars[["cyl", "am", "vs"]], len, default=0),
    "tapply logical": lambda: tapply(d["k"] > 2, d["g"], any),
    "tapply text": lambda: tapply(d["s"], d["g"], lambda x: x[0]),
    "tapply list": lambda: tapply(d["k"], d["g"], range),
    "tapply summary": lambda: tapply(w["breaks"], w["wool"], summary),
    "tapply one quantile": lambda: tapply(w["breaks"], w["wool"], quantile, 0.9),
    "tapply frame": lambda: tapply(w, "~ wool", len),
    "tapply cells": lambda: tapply(d["y"], d[["g", "k"]]),
    "tapply no rows": lambda: tapply(d["y"].iloc[:0], d["g"].iloc[:0], mean),
    "split": lambda: split(d["y"], d["g"]),
    "split frame": lambda: split(d, d["k"]),
    "split formula": lambda: split(d, "~ s"),
    "split two": lambda: split(d["y"], [d["g"], d["k"]], drop=True, sep="_"),
    "split factor": lambda: split(d["g"], d["k"]),
    "split names": lambda: split(pd.Series([1, 2, 3, 4], list("abcd")), [1, 2]),
    "split and sapply": lambda: sapply(split(w["breaks"], w["tension"]), mean),
    "by": lambda: by(w[["breaks"]], w["tension"], colMeans),
    "by two": lambda: by(d["y"], d[["g", "k"]], sum),
    "by empty": lambda: by(d["k"], [d["g"]], range),
    "by models": lambda: by(w, w["wool"], lambda x: lm("breaks ~ tension", data=x)),
    "aggregate": lambda: aggregate("y ~ g + k", d, mean),
    "aggregate keywords": lambda: aggregate("sqrt(breaks) ~ wool * tension", mean, data=w),
    "aggregate data first": lambda: aggregate(w, "breaks ~ wool", len),
    "aggregate cbind": lambda: aggregate("cbind(y, k + 1, z = k) ~ s", d, sum),
    "aggregate na.pass": lambda: aggregate("cbind(y, k) ~ g", d, sum, na_action="na.pass"),
    "aggregate dot left": lambda: aggregate(". ~ Species", iris, quantile, 0.9),
    "aggregate dot right": lambda: aggregate("breaks ~ .", w, max, subset="breaks < 30"),
    "aggregate all": lambda: aggregate("y ~ 1", d, mean),
    "aggregate condition": lambda: aggregate("mpg ~ I(hp > 100) + factor(am)", mtcars, median),
    "aggregate longer": lambda: aggregate("breaks ~ wool", w, range),
    "aggregate named answers": lambda: aggregate(
        "breaks ~ wool", w, lambda x: {"mean": mean(x), "sd": sd(x)}
    ),
    "aggregate summary": lambda: aggregate("mpg ~ am", mtcars, summary),
    "aggregate by": lambda: aggregate(d.iloc[:, 2:], [d["g"], d["s"]], sum),
    "aggregate vector": lambda: aggregate(d["y"], by={"size": d["k"]}, FUN=mean, na_rm=True),
    "aggregate matrix": lambda: aggregate(diag(3), [[1, 1, 2]], sum),
    "aggregate every cell": lambda: aggregate("y ~ g + k", d, sum, drop=False),
    "aggregate table": lambda: aggregate("Freq ~ wool", table(w.iloc[:, 1:]), sum),
}


@pytest.mark.parametrize("name", CASES)
def test_text(r, capsys, name):
    show(CASES[name]())
    r.assert_prints(name, capsys.readouterr().out)


def test_aggregate_gives_a_frame_to_fit(r):
    means = aggregate("breaks ~ wool + tension", w, mean)
    r.assert_close("refit", lm("breaks ~ wool + tension", means).coef())


def test_parts_are_copies():
    values = np.ones(4)
    split(values, [1, 1, 2, 2])["1"][:] = 0
    assert values.all()


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: tapply(d["y"], w["wool"], mean), "54 values, but the data has 6"),
        (lambda: tapply(w["breaks"].sort_values(), w["wool"], mean), "another order"),
        (lambda: split(w, "wool"), "Give the column itself"),
        (lambda: split([1, 2], [["a.b", "a"], ["c", "b.c"]]), "another sep"),
        (lambda: aggregate(d["y"], d["g"], mean), "by must be a list"),
        (lambda: aggregate("y ~ g", d), "FUN must be a function"),
        (lambda: aggregate("y ~ g", d.iloc[:0], mean), "no rows"),
        (lambda: aggregate(iris, [iris["Species"]], "sd"), "in column 'Species'"),
        (lambda: aggregate(d, [d["g"]], mean, subset="k > 2"), "go with a formula"),
    ],
)
def test_slips(slip, message):
    with pytest.raises(RegressError, match=message):
        slip()
