import multiprocessing
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from regress import (
    RegressError,
    rbinom,
    rcauchy,
    rchisq,
    rexp,
    rnorm,
    rpois,
    rt,
    runif,
    sample,
    set_seed,
)
from regress.rng.indices import permutations
from regress.rng.stream import Stream, as_uniforms, live_stream


@pytest.mark.parametrize("seed", [0, 1, -42, 12.9, -12.9, 2147483647, -2147483647])
def test_seeds(r, seed):
    set_seed(seed)
    r.assert_close(f"seed {seed}", runif(700)[[0, 1, 622, 623, 624, 625]], rtol=0)


def test_interleaving(r):
    set_seed(99)
    for _ in range(60):
        drawn = [runif(1), rnorm(70)[-1], sample(30)[-1], rexp(70)[-1], rpois(2, 25)]
        drawn += [sample(5, 1, prob=[5, 4, 3, 2, 1]), rbinom(1, 500, 0.4), rt(1, 3), rcauchy(1)]
        drawn += [sample(1e5, 2), rchisq(1, 1)]
    r.assert_close("interleaved", np.hstack(drawn), rtol=1e-12)


def test_a_saved_position_replays_without_moving_the_live_stream():
    set_seed(1)
    runif(3)
    saved = live_stream().copy()
    first = permutations(live_stream(), 50, 200)
    after = live_stream().copy()
    for replay in (saved.copy(), pickle.loads(pickle.dumps(saved))):
        pieces = [permutations(replay, 50, reps) for reps in (1, 0, 199)]
        assert np.array_equal(np.vstack(pieces), first)
    assert np.array_equal(runif(5000), after.uniforms(5000))


def test_unseeded_streams_differ():
    assert Stream().uniforms(4).tolist() != Stream().uniforms(4).tolist()
    set_seed(None)
    first = runif(4)
    set_seed(None)
    assert runif(4).tolist() != first.tolist()


def test_numpy_global_state_is_untouched():
    before = pickle.dumps(np.random.get_state())  # noqa: NPY002
    set_seed(1)
    sample(rnorm(10))
    assert pickle.dumps(np.random.get_state()) == before  # noqa: NPY002


def test_threads_share_the_stream_without_repeating_it():
    set_seed(1)
    in_turn = rexp(40 * 3000)
    set_seed(1)
    with ThreadPoolExecutor(4) as pool:
        together = np.concatenate(list(pool.map(rexp, [3000] * 40)))
    assert np.array_equal(np.sort(together), np.sort(in_turn))


def test_uniforms_are_never_0_or_1():
    low, high = as_uniforms(np.array([0, 2**32 - 1], np.uint32))
    assert 0 < low < high < 1


@pytest.mark.parametrize("seed", [2**31, -(2**31), np.nan, "one", [1, 2], 10**400])
def test_bad_seed(seed):
    with pytest.raises(RegressError, match="seed must be"):
        set_seed(seed)


def test_a_seed_in_a_worker_thread_is_that_threads_own():
    def simulate(seed, wait=lambda: None):
        set_seed(seed)
        wait()
        return [runif(1)[0] for _ in range(50)]

    alone = [simulate(seed) for seed in range(4)]
    set_seed(0)
    all_seeded = threading.Barrier(4)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(simulate, range(4), [all_seeded.wait] * 4)) == alone
    assert runif(50).tolist() == alone[0]


def report_draws(results, seed):
    if seed is not None:
        set_seed(seed)
    results.put(tuple(runif(3)))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork")
def test_forked_workers_get_fresh_streams_unless_they_seed_them():
    context = multiprocessing.get_context("fork")
    results, drawn = context.Queue(), []
    set_seed(1)
    for seed in (None, None, 1):
        worker = context.Process(target=report_draws, args=(results, seed))
        worker.start()
        drawn.append(results.get(timeout=30))
        worker.join()
    assert len(set(drawn)) == 3
    assert drawn[2] == tuple(runif(3))
