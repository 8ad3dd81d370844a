import numpy as np
import pandas as pd
import pytest

from regress import (
    RegressError,
    aperm,
    apply,
    array,
    colMeans,
    colSums,
    data,
    deviance,
    diag,
    dimnames,
    lapply,
    lm,
    mapply,
    mean,
    quantile,
    replicate,
    rnorm,
    rowMeans,
    rowSums,
    sapply,
    set_seed,
    show,
    summary,
    sweep,
    t,
    table,
    unlist,
    vapply,
)

cars, iris, air = data("cars"), data("iris"), data("airquality")
M = array([1, 2, None, 4, 5, 6], [2, 3], [["a", "b"], ["x", "y", "z"]])
cube = array(range(1, 13), [2, 3, 2], {"i": ["a", "b"], "j": ["x", "y", "z"], "k": ["u", "v"]})
v = pd.Series([1.0, 4], ["a", "b"])

CASES = {
    "array": lambda: cube,
    "array repeated": lambda: array([1, None], [2, 2, 1]),
    "array nine rows": lambda: array(range(1, 10), [9, 1, 1]),
    "array empty": lambda: array(0, [0, 2]),
    "aperm": lambda: aperm(cube, ["k", "i", "j"]),
    "dimnames": lambda: dimnames(cube),
    "dimnames unnamed": lambda: dimnames(t(v)),
    "dimnames none": lambda: dimnames(diag(2)),
    "dimnames frame": lambda: dimnames(cars.head(2)),
    "t": lambda: t(M),
    "t vector": lambda: t([1, None]),
    "t table": lambda: t(table(g=[1, 1, 2])),
    "t text": lambda: t(iris.iloc[[0, 50], 3:]),
    "t empty": lambda: t([]),
    "sapply frame": lambda: sapply(air, mean),
    "sapply passes on": lambda: sapply(air, mean, na_rm=True),
    "sapply built in": lambda: sapply(air, max),
    "sapply by name": lambda: sapply(air, "range", na_rm=True),
    "sapply joins names": lambda: sapply(cars, quantile, prob=0.9),
    "sapply summary": lambda: sapply(cars, summary),
    "sapply logical": lambda: sapply(iris, pd.api.types.is_numeric_dtype),
    "sapply text": lambda: sapply(["ab", "c"], len),
    "sapply no names": lambda: sapply(["ab", "c"], len, USE_NAMES=False),
    "sapply columns": lambda: sapply(range(1, 4), lambda p: v**p),
    "sapply dict": lambda: sapply(v, lambda x: {"lo": x - 1, "hi": x + 1}),
    "sapply ragged": lambda: sapply([1, 2], lambda n: [7] * n),
    "sapply mixed": lambda: sapply([[1.5], ["a"], [True]], lambda x: x),
    "sapply text matrix": lambda: sapply([1, 2], lambda _: ["A", "B"]),
    "sapply matrices": lambda: sapply(v, lambda k: k * M, simplify="array"),
    "sapply empty": lambda: sapply([], np.sqrt),
    "sapply models": lambda: sapply(
        {"a": lm("dist ~ 1", cars), "b": lm("dist ~ speed", cars)}, deviance
    ),
    "lapply": lambda: lapply(v, np.sqrt),
    "lapply unnamed": lambda: lapply(np.array([4, np.nan]), np.sqrt),
    "vapply": lambda: vapply(cars, range, pd.Series([0, 0], ["lo", "hi"])),
    "vapply empty": lambda: vapply([], sum, 0.0),
    "mapply": lambda: mapply(
        lambda a, b, k: k * a + b, v, np.array([10, np.nan]), MoreArgs={"k": 2}
    ),
    "mapply repeated": lambda: mapply(lambda a, b: [a, b], [1, 2, 3, 4], b=[1, 2]),
    "mapply empty": lambda: mapply(sum, [], []),
    "replicate": lambda: set_seed(1) or replicate(3, lambda: rnorm(2)),
    "replicate names": lambda: replicate(2, lambda: v),
    "replicate one name": lambda: replicate(2, lambda: v.iloc[:1]),
    "replicate matrices": lambda: replicate(2, lambda: M),
    "replicate none": lambda: replicate(0, lambda: 1),
    "unlist": lambda: unlist({"a": v, "b": [2, None], "c": None, "d": {"e": 1, "f": [2, 3]}}),
    "unlist row": lambda: unlist(cars.iloc[:1]),
    "unlist factors": lambda: unlist([pd.Categorical(["b"]), pd.Categorical(["a", "b"])]),
    "unlist empty": lambda: unlist({}),
    "apply rows": lambda: apply(M, 1, sum),
    "apply longer": lambda: apply(M, 1, lambda x: x / 2),
    "apply quantiles": lambda: apply(cars, 2, quantile, [0.1, 0.9]),
    "apply one quantile": lambda: apply(cars, 2, quantile, prob=0.95),
    "apply counted rows": lambda: apply(cars, 1, max),
    "apply cells": lambda: apply(M, [1, 2], np.sqrt),
    "apply two margins": lambda: apply(cube, [3, 1], sum),
    "apply by name": lambda: apply(cube, "j", mean),
    "apply keeps titles": lambda: apply(cube, [1, 3], lambda x: x / x.sum()),
    "apply unnamed answers": lambda: apply(cube, 2, range),
    "apply other names": lambda: apply(cube[:, :, "u"], 2, quantile, [0, 1]),
    "apply more names": lambda: apply(cube[:, :, "u"], 2, quantile),
    "apply ragged": lambda: apply(M, 1, lambda x: x.dropna()),
    "apply empty": lambda: apply(np.zeros((0, 2)), 1, sum),
    "sweep": lambda: sweep(M, 2, [1, 2, 3]),
    "sweep rows": lambda: sweep(M - 1, 1, [0, 2], "/"),
    "sweep frame": lambda: sweep(cars, 2, colMeans(cars)).head(6),
    "sweep two margins": lambda: sweep(cube, [3, 2], apply(cube, [3, 2], min)),
    "colSums": lambda: colSums(M),
    "colSums logical": lambda: colSums(air.isna()),
    "colMeans": lambda: colMeans(air, na_rm=True),
    "colMeans empty": lambda: colMeans(cars.iloc[:0]),
    "colSums array": lambda: colSums(cube),
    "rowSums": lambda: rowSums(M, na_rm=True),
    "rowSums array": lambda: rowSums(cube, dims=2),
    "rowMeans": lambda: rowMeans(cars),
    "rowMeans chosen": lambda: rowMeans(cars.loc[[3, 9]]),
    "in a formula": lambda: lm("Temp ~ rowMeans(cbind(Ozone, Wind), na.rm = TRUE)", air).coef(),
}


@pytest.mark.parametrize("name", CASES)
def test_text(r, capsys, name):
    show(CASES[name]())
    r.assert_prints(name, capsys.readouterr().out)


def test_a_function_cannot_change_the_data():
    given = np.ones((2, 2))
    apply(given, 1, lambda piece: piece.fill(0))
    assert given.all()


def test_results_by_row_line_up_with_the_data():
    chosen = cars.loc[[9, 3, 20]]
    for result in (rowSums(chosen), apply(chosen, 1, sum), colSums(t(chosen))):
        assert chosen.assign(total=result)["total"].tolist() == chosen.sum(axis=1).tolist()


def test_polars_frames(r):
    frame = pytest.importorskip("polars").DataFrame(air.to_dict("list"))
    r.assert_prints("sapply frame", sapply(frame, mean))
    r.assert_prints("colMeans", colMeans(frame, na_rm=True))


def test_repeated_names_lose_no_answers():
    assert lapply(pd.Series([1, 2], ["a", "a"]), str) == ["1", "2"]


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: apply(M, 0, sum), "counts from 1"),
        (lambda: apply(M, 3, sum), "from 1 to 2"),
        (lambda: apply(cube, "ii", sum), "no dimension has that name"),
        (lambda: apply(v, 1, sum), "not a vector"),
        (lambda: sapply(cars, "meen"), "Did you mean 'mean'"),
        (lambda: sapply(cars, 3), "must be a function"),
        (lambda: replicate(5, 1.5), "lambda"),
        (lambda: mapply(sum, [1, 2], [1, 2, 3]), "do not fit"),
        (lambda: vapply(cars, range, 0.0), "answer 1 differs"),
        (lambda: colMeans(iris), "leave out the column 'Species'"),
        (lambda: sweep(M, 2, [1, 2]), "the margin has 3"),
        (lambda: sweep(cars, 2, colMeans(cars).iloc[::-1]), "another order"),
        (lambda: array(0, [10**5, 10**5]), "limit"),
        (lambda: array(0, [2, 2], [["a"]]), "1 labels for a dimension of 2"),
        (lambda: t(cube), "aperm"),
    ],
)
def test_slips(slip, message):
    with pytest.raises(RegressError, match=message):
        slip()
