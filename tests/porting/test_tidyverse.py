"""dplyr, tidyr, infer and tidymodels."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from regress import DataError, data, port
from regress import tidyverse as tv

SCRIPTS = Path(__file__).parent / "scripts"

pytestmark = pytest.mark.filterwarnings("ignore::regress.errors.RegressWarning")


@pytest.mark.parametrize("name", ["verbs", "edges", "course", "pipelines"])
def test_port_prints_what_r_printed(name, r, run, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    r.assert_prints(name, run((SCRIPTS / f"{name}.R").read_text("utf-8")))


def last(text):
    return port(f"library(dplyr)\n{text}").statements[-1]


@pytest.mark.parametrize(
    ("text", "python"),
    [
        ("cars %>% select(dist)", 'cars[["dist"]]'),
        ("cars |> select(-dist)", 'cars.drop(columns=["dist"])'),
        ("rename(cars, feet = dist)", 'cars.rename(columns={"dist": "feet"})'),
        ("mutate(cars, m = dist / 3)", 'cars.assign(m=lambda d: d["dist"] / 3)'),
        ("filter(cars, dist > 9)", 'cars.pipe(filter_, lambda d: d["dist"] > 9)'),
        ("cars %>% arrange(desc(dist)) %>% head(2)", 'cars.pipe(arrange, desc("dist")).head(2)'),
    ],
)
def test_steps_are_pandas_chains(text, python):
    assert last(text).code.endswith(f"show({python})")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("mutate(cars, m = dist, .keep = 'used')", "'.keep'"),
        ("count(cars, dist, .drop = FALSE)", "'.drop'"),
        ("left_join(cars, cars, multiple = 'first')", "'multiple'"),
        ("filter(cars, dist = 2)", "'dist'"),
        ("n()", "outside a verb"),
        ("f <- function(d, ...) select(d, ...)", "..."),
        ("f <- function(d, v) summarise(d, m = mean({{ v }}))", "{{"),
    ],
)
def test_what_would_differ_stays_a_comment(text, reason):
    assert reason in last(text).reason


def test_verbs_leave_their_data_alone():
    cars = data("cars")
    before = cars.copy()
    result = cars.pipe(tv.group_by, "speed").pipe(tv.mutate, dist=0).pipe(tv.ungroup)
    for each in (result, tv.mutate(cars, speed=None), tv.filter_(cars), tv.select(cars, "dist")):
        each.iloc[0, 0] = -1
    pd.testing.assert_frame_equal(cars, before)
    assert cars.attrs == {}


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (lambda d: tv.mutate(d, z=[1, 2]), "z must have 50 values, not 2"),
        (lambda d: tv.filter_(d, d["dist"]), "must be logical"),
        (lambda d: tv.select(d, "dsit"), "Did you mean 'dist'"),
        (lambda d: tv.summarise(d, z=[1, 2]), "reframe"),
        (lambda _: tv.if_else(np.array([True]), 1, "a"), "different types"),
        (lambda d: tv.spread(d[["speed"]].assign(k="a", v=1), "k", "v"), "same cell"),
    ],
)
def test_bad_input_is_named(step, message):
    with pytest.raises(DataError, match=message):
        step(data("cars"))
