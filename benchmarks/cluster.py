"""30,000,000 rows from Parquet on two small workers, one of which is then killed midway."""

import os
import signal
import tempfile
import threading
import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from benchmarks.fitting import large_table
from benchmarks.measuring import Row
from regress import lm, summary

FILES, ROWS_A_FILE = 100, 300_000
WORK = "30,000,000 rows x 20 columns from Parquet"


def _fit(
    folder: str, workers: int, kill_after: float | None = None
) -> tuple[str, np.ndarray, float, float]:
    """The printed summary, the estimates, and the seconds to the fit and to the summary."""
    import dask.dataframe as dd
    from dask.distributed import Client, LocalCluster

    limits = {"threads_per_worker": 1, "memory_limit": "1.5GB"}
    place = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=workers, **limits, **place) as cluster, Client(cluster) as client:
        table = dd.read_parquet(folder)
        lm("y ~ .", table.partitions[: 2 * workers])  # The workers import regress.
        processes = set(client.run(os.getpid).values())
        if kill_after is not None:
            threading.Timer(kill_after, os.kill, [min(processes), signal.SIGKILL]).start()
        start = time.perf_counter()
        model = lm("y ~ .", table)
        fitted = time.perf_counter()
        text = repr(summary(model))
        end = time.perf_counter()
        is_lost = not processes <= set(client.run(os.getpid).values())
        assert is_lost == (kill_after is not None)
    return text, model.coef().to_numpy(), fitted - start, end - start


def measure() -> Iterator[Row]:
    """All the rows of this benchmark. It writes 5 GB to a temporary folder."""
    if not (find_spec("distributed") and find_spec("pyarrow")):
        return
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(FILES):
            large_table(ROWS_A_FILE, 18, seed).to_parquet(Path(folder, f"part{seed:03}.parquet"))
        text, estimates, to_fit, in_all = _fit(folder, workers=2)
        np.testing.assert_allclose(estimates[1:19], np.linspace(-1, 1, 18), atol=1e-3)
        yield (
            WORK,
            "2 workers of 1.5 GB",
            f"fit {to_fit:.1f} s, with printed summary {in_all:.1f} s",
            "",
        )
        for label, arguments in (
            ("one worker killed midway", (2, 0.7 * to_fit)),
            ("1 worker", (1,)),
        ):
            other_text, other_estimates, _, elapsed = _fit(folder, *arguments)
            assert other_text == text
            np.testing.assert_allclose(other_estimates, estimates, rtol=1e-12)
            yield WORK, label, f"same answer, {elapsed / in_all:.2f}x the time", "same answer"
