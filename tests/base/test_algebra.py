import numpy as np
import pandas as pd
import pytest

from regress import (
    RegressError,
    array,
    backsolve,
    chol,
    chol2inv,
    col,
    colMeans,
    cor,
    cov,
    cov2cor,
    crossprod,
    data,
    det,
    diag,
    eigen,
    forwardsolve,
    ginv,
    kappa,
    kronecker,
    lm,
    lower_tri,
    mahalanobis,
    model_matrix,
    outer,
    qr,
    qr_coef,
    qr_fitted,
    qr_Q,
    qr_qty,
    qr_qy,
    qr_R,
    qr_resid,
    qr_solve,
    row,
    show,
    solve,
    svd,
    t,
    tcrossprod,
    upper_tri,
)

A = array([4, 2, 1, 2, 5, 3, 1, 3, 6], [3, 3], [["r1", "r2", "r3"], ["a", "b", "c"]])
X = pd.DataFrame(
    {"i": 1, "x": [1, 2, 4, 8, 3], "x2": [2, 4, 8, 16, 6], "z": [1, 0, 3, 1, 7]}, list("abcde")
)
W = X.drop(columns="x2")
y = pd.Series([1.0, 3, 2, 7, 4], list("pqrst"))
Y = pd.DataFrame({"y": y, "w": y**2})
gap = [[1, 2], [None, 3]]
gala = data("gala")
G = model_matrix("~ Area + Elevation + Nearest + Scruz + Adjacent", gala)

CASES = {
    "inverse": lambda: solve(A),
    "solve vector": lambda: solve(A, [1, 2, 3]),
    "solve matrix": lambda: solve(A, pd.DataFrame({"k": [1, 2, 3]})),
    "solve number": lambda: solve(2),
    "solve missing": lambda: solve(gap),
    "solve qr": lambda: solve(qr(A)),
    "normal equations": lambda: solve(crossprod(G), crossprod(G, gala["Species"])),
    "det": lambda: det(A),
    "det missing": lambda: det(gap),
    "det empty": lambda: det(np.zeros((0, 0))),
    "chol": lambda: chol(A),
    "chol2inv": lambda: chol2inv(chol(A)),
    "chol2inv of qr": lambda: chol2inv(qr(W)["qr"], 2),
    "backsolve": lambda: backsolve(chol(A), y),
    "backsolve matrix": lambda: backsolve(A, Y, 2, transpose=True),
    "backsolve missing": lambda: backsolve(A, [1, None, 3]),
    "forwardsolve": lambda: forwardsolve(A, [1, 2, 3]),
    "mahalanobis": lambda: mahalanobis(W[["x", "z"]], colMeans(W[["x", "z"]]), cov(W[["x", "z"]])),
    "mahalanobis point": lambda: mahalanobis([1, 2, 3], False, A, inverted=True),
    "mahalanobis missing": lambda: mahalanobis(gap, [0, 0], diag(2)),
    "crossprod": lambda: crossprod(X),
    "crossprod vector": lambda: crossprod(y),
    "crossprod vector first": lambda: crossprod(y.to_numpy(), X),
    "crossprod number": lambda: crossprod(2, [1, 2]),
    "crossprod row": lambda: crossprod(t([1, 2]), [1, 2, 3]),
    "crossprod missing": lambda: crossprod(gap),
    "crossprod empty": lambda: crossprod(X.iloc[:0]),
    "tcrossprod": lambda: tcrossprod(W, A),
    "tcrossprod vectors": lambda: tcrossprod(y, [1, 2]),
    "tcrossprod vector first": lambda: tcrossprod([1, 2, 3], A),
    "outer": lambda: outer(y, [1, 2]),
    "outer function": lambda: outer([1, 2], y, lambda a, b, k: k * a - b, k=3),
    "outer missing": lambda: outer([0, None], [0, 1], "/"),
    "outer comparison": lambda: outer([1, 2], [1, 2, 3], "<"),
    "outer array": lambda: outer(A, [1, 2]),
    "outer empty": lambda: outer([], [1, 2]),
    "kronecker": lambda: kronecker(gap, A),
    "diag": lambda: diag(crossprod(X)),
    "diag unnamed": lambda: diag(A),
    "diag vector": lambda: diag(y),
    "diag size": lambda: diag(2),
    "diag shape": lambda: diag([2, None], 2, 3),
    "diag empty": lambda: diag([]),
    "cov2cor": lambda: cov2cor(A),
    "cov2cor missing": lambda: cov2cor(gap),
    "row": lambda: row(W),
    "col": lambda: col(gap),
    "lower": lambda: lower_tri(W),
    "upper": lambda: upper_tri(W, diag=True),
    "eigen": lambda: eigen(A),
    "eigen gala": lambda: abs(eigen(cor(gala))["vectors"]),  # Rounding decides the signs.
    "eigen values": lambda: eigen(A, only_values=True),
    "eigen general": lambda: eigen(W.iloc[1:4]),
    "eigen complex": lambda: eigen(W.iloc[:3])["values"],
    "eigen lower": lambda: eigen(W.iloc[:3], symmetric=True),
    "svd": lambda: svd(W),
    "svd wide": lambda: svd(t(W), nu=0, nv=5),
    "svd gala": lambda: svd(G)["v"],
    "ginv": lambda: ginv(X),
    "qr": lambda: qr(W),
    "qr square": lambda: qr(A),
    "qr wide": lambda: qr(t(W)),
    "qr zeros": lambda: qr([[0, 1, 0, 1], [0, 2, 0, 0], [0, 3, 0, 0]]),
    "qr triangular": lambda: qr(chol(A)),
    "qr pivot": lambda: qr(X)["pivot"],
    "Q": lambda: qr_Q(qr(W), complete=True),
    "Q triangular": lambda: qr_Q(qr(chol(A))),
    "R": lambda: qr_R(qr(G)),
    "R complete": lambda: qr_R(qr(W), complete=True),
    "coef": lambda: qr_coef(qr(X), y),
    "coef matrix": lambda: qr_coef(qr(X), Y),
    "fitted": lambda: qr_fitted(qr(X), y),
    "resid": lambda: qr_resid(qr(X), Y),
    "qty": lambda: qr_qty(qr(X), y),
    "qy": lambda: qr_qy(qr(X), Y),
    "qr solve": lambda: qr_solve(W, y),
    "qr solve wide": lambda: qr_solve(t(W), [1, 2, 3]),
    "kappa": lambda: kappa(A),
    "kappa tall": lambda: kappa(G),
    "kappa wide": lambda: kappa(t(W)),
    "kappa qr": lambda: kappa(qr(W)),
    "kappa model": lambda: kappa(lm("Species ~ Area + Scruz", gala)),
    "kappa exact": lambda: kappa(G, exact=True),
}


@pytest.mark.parametrize("name", CASES)
def test_text(r, capsys, name):
    show(CASES[name]())
    r.assert_prints(name, capsys.readouterr().out)


def test_numbers(r):
    species = gala["Species"]
    r.assert_close("inverse", solve(crossprod(G)))
    r.assert_close("effects", qr_qty(qr(G), species))
    r.assert_close("coefficients", backsolve(qr_R(qr(G)), t(qr_Q(qr(G))) @ species))
    rotation = eigen([[1, -2], [1, 1]])["val"]
    r.assert_close("complex", [*rotation.real, *rotation.imag])


def test_results_by_row_keep_the_labels_of_the_rows():
    design = model_matrix("~ speed", data("cars").loc[[9, 3, 20]])
    hat = design @ solve(crossprod(design), t(design))
    assert diag(hat).index.tolist() == qr_resid(qr(design), design).index.tolist() == [9, 3, 20]


def test_arguments_are_left_alone():
    given = np.asfortranarray(A.to_numpy(float))
    for function in (solve, chol, chol2inv, qr, eigen, svd, ginv, kappa, cov2cor):
        function(given)
    qr_resid(qr(given), given)
    np.testing.assert_array_equal(given, A)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: solve(crossprod(X)), "singular"),
        (lambda: solve([[1, 2], [2, 4 + 1e-15]]), "computationally singular"),
        (lambda: solve(X), "must be square, but it is 5 x 4"),
        (lambda: solve(A, y), "b has 5 rows"),
        (lambda: solve(A, pd.Series([1, 2, 3], ["r2", "r1", "r3"])), "another order"),
        (lambda: solve(np.zeros((0, 0))), "empty"),
        (lambda: crossprod(G, gala["Species"].sort_values()), "another order"),
        (lambda: qr_coef(qr(G), gala["Species"].sort_values()), "another order"),
        (lambda: crossprod(X, A), "same number of rows"),
        (lambda: crossprod(data("iris")), "leave out the column 'Species'"),
        (lambda: chol([[1, 2], [2, 1]]), "minor of order 2"),
        (lambda: backsolve([[1, 2], [0, 0]], [1, 2]), "element 2 of its diagonal"),
        (lambda: eigen(gap), "missing or infinite"),
        (lambda: svd(np.zeros((0, 2))), "empty"),
        (lambda: qr(gap), "missing or infinite"),
        (lambda: qr_coef(X, y), "result of qr"),
        (lambda: qr_coef(qr(A), [1, None, 2]), "y has missing"),
        (lambda: qr_solve(X, y), "rank is 3"),
        (lambda: mahalanobis(X, [1, 2], A), "must agree"),
        (lambda: outer([1, 2], [1, 2], lambda *_: 1), "np.vectorize"),
        (lambda: outer(np.ones(10**5), np.ones(10**5)), "limit"),
        (lambda: tcrossprod(np.ones(10**5)), "limit"),
        (lambda: diag(10**6), "10,000"),
    ],
)
def test_slips(slip, message):
    with pytest.raises(RegressError, match=message):
        slip()
