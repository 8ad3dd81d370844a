import numpy as np
import pandas as pd
import pytest

from regress import RegressError, df, runif, sample, sample_int, set_seed
from regress.rng.indices import permutations, resamples
from regress.rng.stream import live_stream

WEIGHTS = {
    "distinct": np.sqrt(np.arange(1, 10)),
    "equal": np.ones(10),
    "tied": np.arange(1, 38) % 4,
    "two": [0.5, 0.5],
    "200": 200 + np.arange(1, 201),
    "201": 200 + np.arange(1, 202),
    "equal 300": np.full(300, 0.1),
    "tied 1000": np.arange(1, 1001) % 7,
    "few likely": np.r_[np.arange(1, 151) * 1000, np.ones(400)],
}


@pytest.fixture
def check(r):
    def same_as_r(name, draw):
        set_seed(12345)
        draws = np.ravel(draw())
        checksum = np.sum(draws % 1009 * np.arange(1, len(draws) + 1))
        r.assert_close(name, [*draws[-12:], checksum, *runif(1)], rtol=0)

    return same_as_r


@pytest.mark.parametrize("n", [1, 2, 3, 30, 256, 257, 1024, 1025, 5000, 32768, 32769, 65537, 10**5])
def test_whole_population(check, n):
    name = "1e+05" if n == 10**5 else n
    check(f"shuffle {name}", lambda: sample(n))
    check(f"resample {name}", lambda: sample(n, replace=True))


@pytest.mark.parametrize(
    "n", [400, 1100, 70000, 1e7, 1e7 + 1, 2**31, 2**31 + 1, 2**32, 2**32 + 1, 2**48, 4e15]
)
def test_part_of_a_population(check, n):
    for size in (0, 1, 2, 300):
        check(f"some {n:.0f} {size}", lambda size=size: sample_int(n, size))
    check(f"replaced {n:.0f}", lambda: sample_int(n, 50, replace=True))


def test_choice_of_method(check):
    check("hash with repeats", lambda: sample_int(1000, 500, useHash=True))
    check("large without hash", lambda: sample_int(2e7, 50000, useHash=False))


def test_fractional_size_is_cut(check):
    check("fractional size", lambda: sample(392, 0.7 * 392))


@pytest.mark.parametrize("name", WEIGHTS)
def test_weights(check, name):
    p = WEIGHTS[name]
    check(f"weighted replaced {name}", lambda: sample(len(p), 2000, replace=True, prob=p))
    check(f"weighted all {name}", lambda: sample(len(p), np.count_nonzero(p), prob=p))
    check(f"weighted singly {name}", lambda: [sample(len(p), 1, prob=p) for _ in range(20)])


@pytest.mark.parametrize("n", [1, 7, 333, 1500, 40000])
def test_replicates(check, n):
    reps = 3 if n > 1000 else 250
    check(f"resamples {n}", lambda: resamples(live_stream(), n, reps) + 1)
    check(f"permutations {n}", lambda: permutations(live_stream(), n, reps) + 1)


@pytest.mark.parametrize("container", [list, tuple, np.array, pd.Series, pd.Index, pd.array])
def test_any_vector_gives_an_array(r, check, container):
    check("values", lambda: sample(container([2.5, 3.5, 9.25, 11]), 3))
    set_seed(12345)
    drawn = sample(container(["a", "b", "c"]), 8, replace=True)
    assert type(drawn) is np.ndarray
    assert drawn.tolist() == r.values["text"]


@pytest.mark.parametrize("container", [pd.Categorical, pd.Series, pd.CategoricalIndex])
def test_categorical_keeps_its_levels(r, container):
    x = pd.Categorical(["a", "b", "c"], categories=["c", "z", "b", "a"], ordered=True)
    set_seed(12345)
    drawn = sample(container(x), 8, replace=True)
    assert isinstance(drawn, pd.Categorical)
    assert drawn.dtype == x.dtype
    assert list(drawn) == r.values["text"]


def test_other_populations(check):
    check("range", lambda: sample(range(10, 101, 5), 6))
    check("matrix", lambda: sample(np.arange(1, 7).reshape(2, 3)))
    check("one number in a vector", lambda: sample([5]))
    check("one small number", lambda: sample(0.5))
    assert len(sample([])) == 0
    assert set(sample(["a", 1, None])) == {"a", 1, None}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sample(pd.DataFrame({"x": [1, 2]})), r"df\.iloc"),
        (lambda: sample({1, 2}), "Give a list"),
        (lambda: sample(None), "Give a list"),
        (lambda: sample(5, 6), "replace=True"),
        (lambda: sample([], 1, replace=True), "nothing to draw from"),
        (lambda: sample(5, -1), "size must be 0 or more"),
        (lambda: sample(5, [1, 2]), "size must be one finite number"),
        (lambda: sample(df), "makes df a function"),
        (lambda: sample(5, "2"), "size must be numeric"),
        (lambda: sample(5, 2, [0.2] * 5), "replace must be True or False"),
        (lambda: sample(10**12), "limit for one call"),
        (lambda: sample(range(10**12)), "limit for one call"),
        (lambda: sample(5, 1e12, replace=True), "limit for one call"),
        (lambda: sample_int(1e16, 1), "4.5e15"),
        (lambda: sample(range(10**30), 1), "4.5e15"),
        (lambda: sample_int(10, 6, useHash=True), "size <= n / 2"),
        (lambda: sample(3, prob=[1, 2]), "2 values for 3 items"),
        (lambda: sample(3, prob=[1, -2, 1]), "has -2"),
        (lambda: sample(3, prob=[1, None, 1]), "has nan"),
        (lambda: sample(3, prob=[1, 0, 1]), "Too few positive"),
        (lambda: sample(2, prob=[1e308, 1e308]), "overflows"),
    ],
)
def test_bad_input_is_refused_before_any_draw(call, message):
    before = live_stream().copy()
    with pytest.raises(RegressError, match=message):
        call()
    assert runif(1) == before.uniforms(1)
