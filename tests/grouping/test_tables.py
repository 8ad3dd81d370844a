import numpy as np
import pandas as pd
import pytest

from regress import (
    RegressError,
    addmargins,
    as_table,
    chisq_test,
    data,
    diag,
    ftable,
    lm,
    margin_table,
    marginSums,
    mean,
    prop_table,
    proportions,
    show,
    summary,
    table,
    xtabs,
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
cyl = mtcars["cyl"]
two = xtabs("~ cyl + am", mtcars)
three = xtabs("~ cyl + am + vs", mtcars)

CASES = {
    "one": lambda: table(d["g"]),
    "variable": lambda: table(cyl),
    "variable and column": lambda: table(cyl, mtcars["am"]),
    "expression": lambda: table(cyl > 4, deparse_level=2),
    "keywords": lambda: table(text=d["s"], number=d["k"]),
    "frame": lambda: table(d.iloc[:, :3]),
    "unnamed layers": lambda: table(d["k"], d["k"], d["s"]),
    "ifany": lambda: table(d["g"], d["k"], useNA="ifany"),
    "always": lambda: table(d["g"], d["k"], useNA="always", dnn=["g", "k"]),
    "exclude": lambda: table(d["s"], exclude="Y"),
    "exclude nothing": lambda: table(d["y"], exclude=None),
    "matrix": lambda: table(diag(3)),
    "empty": lambda: table([]),
    "all missing": lambda: table([None, None], [1, 2]),
    "one cell": lambda: table(cyl)[["6"]],
    "as frame": lambda: table(d["g"], d["s"], useNA="ifany").as_data_frame(),
    "as table": lambda: as_table([[1, 3], [None, 4]]),
    "as table vector": lambda: as_table(pd.Series([1, 20], ["a", "b"])),
    "xtabs": lambda: xtabs("~ g + s", d),
    "xtabs sums": lambda: xtabs("y ~ g + k", d),
    "xtabs na.rm": lambda: xtabs("y ~ g", d, na_rm=True),
    "xtabs na.omit": lambda: xtabs("y ~ g", d, na_action="na.omit"),
    "xtabs addNA": lambda: xtabs("~ g + s", d, addNA=True),
    "xtabs addNA sums": lambda: xtabs("y ~ g", d, addNA=True),
    "xtabs unused": lambda: xtabs("~ g", d, drop_unused_levels=True),
    "xtabs exclude": lambda: xtabs("~ s", d, exclude="Y"),
    "xtabs subset": lambda: xtabs("~ cyl + I(mpg > 20)", mtcars, subset="hp > 100"),
    "xtabs dot": lambda: xtabs("breaks ~ .", w),
    "xtabs matrix": lambda: xtabs("cbind(mpg, hp) ~ am + vs", mtcars),
    "xtabs of table": lambda: xtabs("Freq ~ vs + cyl", three),
    "xtabs of table alone": lambda: xtabs("~ vs", three),
    "xtabs empty": lambda: xtabs("~ g", d.iloc[:0]),
    "summary": lambda: summary(three),
    "summary of subset": lambda: summary(xtabs("~ cyl + am", mtcars, subset="hp > 60")),
    "summary of zeros": lambda: summary(table(d["g"], d["k"])),
    "chisq": lambda: chisq_test(table(w["wool"], w["breaks"] > 25))["p.value"],
    "shares": lambda: prop_table(table(cyl)),
    "row shares": lambda: round(100 * prop_table(two, 1), 1),
    "layer shares": lambda: proportions(three, ["vs", "cyl"]),
    "shares of nothing": lambda: prop_table(table(d["g"], d["k"]), 1),
    "shares of vector": lambda: prop_table(pd.Series([0, 0], ["a", "b"])),
    "shares missing": lambda: prop_table(d["y"]),
    "shares empty": lambda: prop_table(table([])),
    "margin": lambda: margin_table(three, [3, 1, 2]),
    "margin two": lambda: marginSums(three, [3, 1]),
    "margin missing": lambda: margin_table(xtabs("y ~ g + k", d), "g"),
    "total": lambda: margin_table(two),
    "addmargins one": lambda: addmargins(table(cyl)),
    "addmargins three": lambda: addmargins(three),
    "addmargins column": lambda: addmargins(prop_table(two, 1), 2),
    "addmargins missing": lambda: addmargins(xtabs("y ~ g + k", d)),
    "addmargins mean": lambda: addmargins(two, FUN=mean),
    "addmargins several": lambda: addmargins(
        two, FUN=[{"Lo": min, "Hi": max}, {"Total": sum}], quiet=True
    ),
    "addmargins matrix": lambda: addmargins(diag(2)),
    "ftable": lambda: ftable(three),
    "ftable rows": lambda: ftable(three, row_vars="vs"),
    "ftable all rows": lambda: ftable(two, row_vars=[1, 2]),
    "ftable summed": lambda: ftable(three, row_vars=3, col_vars=1),
    "ftable formula": lambda: ftable("vs + am ~ cyl", three),
    "ftable dot": lambda: ftable("cyl ~ .", data=three),
    "ftable data": lambda: ftable("k ~ g + s", d),
    "ftable factors": lambda: ftable(d["g"], d["k"]),
    "ftable missing": lambda: ftable(xtabs("y ~ g + k", d, addNA=True)),
    "ftable sums": lambda: ftable(xtabs("cbind(mpg, hp) ~ am + vs", mtcars)),
    "ftable shares": lambda: round(prop_table(ftable(three), 2), 2),
    "ftable frame": lambda: ftable(two).as_data_frame(),
}


@pytest.mark.parametrize("name", CASES)
def test_text(r, capsys, name):
    show(CASES[name]())
    r.assert_prints(name, capsys.readouterr().out)


def test_computing_with_a_table(r):
    r.assert_close("accuracy", diag(table(mtcars["am"], mtcars["vs"])).sum() / len(mtcars))
    r.assert_close("cell", two["8", "0"])
    r.assert_close("flat", np.asarray(ftable(three)))


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: table([1, 2], [1, 2, 3]), "same length"),
        (lambda: table(lm("mpg ~ 1", mtcars)), "not a vector"),
        (lambda: table(), "give 1 to"),
        (lambda: table(cyl, cyl.sort_values()), "another order"),
        (lambda: table(np.arange(10**4), np.arange(10**4)), "at most 50,000,000 cells"),
        (lambda: table(cyl, useNA="yes"), "must be one of"),
        (lambda: table(cyl, dnn=["a", "b"]), "2 names"),
        (lambda: xtabs("wool ~ tension", w), "not numeric"),
        (lambda: xtabs("~ wool * tension", w), "interactions"),
        (lambda: prop_table(two, 0), "counts from 1"),
        (lambda: prop_table(w["wool"]), "not a factor"),
        (lambda: addmargins([1, 2]), "must be a table"),
        (lambda: ftable(two, row_vars=1, col_vars=1), "both down and across"),
    ],
)
def test_slips(slip, message):
    with pytest.raises(RegressError, match=message):
        slip()
