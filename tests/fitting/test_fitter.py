import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest

from regress import (
    RegressError,
    coef,
    contr_sum,
    data,
    lm,
    model_matrix,
    predict,
    residuals,
    summary,
    update,
)


@pytest.fixture(scope="module")
def tall():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(60_000, 3)), columns=["y", "x", "z"])
    frame.loc[::997, "z"] = np.nan
    return frame.assign(g=pd.Categorical(random.integers(40, size=len(frame))))


def test_many_blocks_give_the_least_squares_solution(tall):
    m = lm("y ~ x * g + z", tall.head(5000), weights="1 + x^2", subset="x > -1")
    x = model_matrix(m)
    y, root = tall["y"][x.index], np.sqrt(1 + x["x"].to_numpy() ** 2)
    expected = np.linalg.lstsq(x.to_numpy() * root[:, None], y * root, rcond=None)[0]
    np.testing.assert_allclose(coef(m), expected, rtol=1e-8)
    np.testing.assert_allclose(residuals(m), y - x.to_numpy() @ expected, atol=1e-10)


def test_the_design_matrix_is_never_held_whole(tall):
    tracemalloc.start()
    repr(summary(lm("y ~ x * g + z", tall)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(tall) * 81 * 8 / 4


@pytest.mark.parametrize("rows", [100, 60_000])
def test_later_edits_do_not_reach_the_fit_nor_the_fit_the_data(tall, rows):
    frame = tall.head(rows).copy()
    expected, m = residuals(lm("y ~ x + g", frame.copy())), lm("y ~ x + g", frame)
    assert frame.equals(tall.head(rows))
    frame.loc[frame.index[:50], ["x", "y"]] = 9.0
    frame.iloc[:50, 3] = 0
    first = residuals(m)
    assert first.equals(expected)
    first.iloc[0] = 99
    assert residuals(m).equals(expected)


def test_a_pickled_model_works_and_holds_only_what_it_uses():
    frame = data("iris").assign(secret="s3cret")
    cutoff = 3  # noqa: F841
    password = "hunter2"
    m = lm(
        "Sepal.Length ~ Species + I(Sepal.Width > cutoff)", frame, contrasts={"Species": contr_sum}
    )
    stored = pickle.dumps(m)
    assert b"s3cret" not in stored
    assert password.encode() not in stored
    restored = pickle.loads(stored)
    assert repr(summary(restored)) == repr(summary(m))
    assert predict(restored, frame.head()).equals(predict(m, frame.head()))
    assert update(restored, subset="-1").nobs() == 149
    assert coef(update(restored, ". ~ . - Species")).index[1] == "I(Sepal.Width > cutoff)TRUE"


def test_a_sealed_model_stays_sealed_when_updated():
    private = np.arange(50.0)  # noqa: F841
    assert "private" in update(lm("dist ~ 1", data("cars")), ". ~ private").coef()
    with pytest.raises(RegressError, match="'private' not found"):
        update(lm("dist ~ 1", data("cars"), env={}), ". ~ private")


@pytest.mark.parametrize(
    ("formula", "arguments", "words"),
    [
        ("~ speed", {}, "no response"),
        ("dist ~ speed + I(2 * speed)", {"singular_ok": False}, r"singular fit: 'I\(2 \* speed\)'"),
        ("dist ~ speed", {"weights": "0 * speed"}, "weights are zero"),
        ("dist ~ speed", {"tol": "small"}, "tol"),
        ("dist ~ I(speed * 1e200):I(speed * 2e200)", {}, "too large"),
        ("factor(dist) ~ speed", {}, "must be numeric"),
    ],
)
def test_bad_input_is_named(formula, arguments, words):
    with pytest.raises(RegressError, match=words):
        lm(formula, data("cars"), **arguments)


def test_thousands_of_terms_on_few_rows():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 2001))).add_prefix("x")
    m = lm("x0 ~ " + " + ".join(frame.columns[1:]), frame)
    assert (m.rank, len(coef(m))) == (20, 2001)


def test_stripes_reduced_in_threads_give_the_least_squares_solution(tall):
    m = lm("y ~ x + g + z", tall, weights="1 + x^2")
    x = model_matrix(m)
    root = np.sqrt(1 + x["x"].to_numpy() ** 2)
    expected = np.linalg.lstsq(x.to_numpy() * root[:, None], tall["y"][x.index] * root, rcond=None)
    np.testing.assert_allclose(coef(m), expected[0], atol=1e-12)
    assert m.deviance() == pytest.approx(expected[1][0], rel=1e-12)


power = 1


def fit_later(power):  # noqa: ARG001
    return lambda: lm("dist ~ I(speed^power)", data("cars"))


def test_a_global_does_not_stand_in_for_an_enclosing_functions_variable():
    with pytest.raises(RegressError, match="env="):
        fit_later(2)()
