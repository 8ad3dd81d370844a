import numpy as np
import pytest

from regress import RegressError, cor, cov, data, mean, median, quantile, sd, var

x = data("gala")["Area"]
d = data("airquality").iloc[:20, :3]


def test_one_column(r):
    plain = [mean(x), mean(x, trim=0.1), median(x), sd(x), var(x), mean(d["Ozone"])]
    others = [mean(d["Ozone"], na_rm=True), sd(d["Ozone"], na_rm=True), cor(x, np.log(x))]
    r.assert_close("one column", plain + others, rtol=1e-14)


@pytest.mark.parametrize("kind", range(1, 10))
def test_the_nine_quantiles(r, kind):
    r.assert_close(f"type {kind}", quantile(x, [0, 0.01, 0.1, 0.25, 0.5, 0.55, 0.9, 1], type=kind))


def test_labels(r):
    r.assert_prints("quantile", quantile(x, [1 / 3, 0.001, 0.975]))
    r.assert_prints("with a vector", cor(d, d["Wind"] ** 2))


@pytest.mark.parametrize("use", ["everything", "complete.obs", "pairwise.complete.obs"])
def test_matrices_with_missing_values(r, use):
    for method in ("pearson", "spearman", "kendall"):
        r.assert_prints(f"{use} {method}", cor(d, use=use, method=method))
    r.assert_prints(use, cov(d, use=use))


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (lambda: mean(d), "pick a column"),
        (lambda: sd(["a", "b"]), "numeric"),
        (lambda: quantile(d["Ozone"]), "na_rm"),
        (lambda: quantile(x, 95), "0.95"),
        (lambda: cor(data("iris")), "Species"),
        (lambda: cor(x, x.sort_values()), "another order"),
        (lambda: cor(d, use="all.obs"), "missing"),
    ],
)
def test_bad_input_is_named(action, words):
    with pytest.raises(RegressError, match=words):
        action()
