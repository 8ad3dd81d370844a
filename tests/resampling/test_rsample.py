import numpy as np
import pytest

from regress import (
    RegressError,
    RegressWarning,
    analysis,
    assessment,
    bootstraps,
    data,
    initial_split,
    runif,
    set_seed,
    testing,
    training,
    vfold_cv,
)
from regress.results.display import console_text

cars, penguins = data("cars"), data("penguins")
length = penguins["bill_length_mm"]
penguins = penguins.assign(
    heavy=penguins["body_mass_g"].astype("Float64") > 4000,
    reversed=penguins["sex"].cat.reorder_categories(["male", "female"]),
    rare=penguins["island"].astype(object).mask(length > 52, "long").mask(length.isna()),
    few=np.round(penguins["bill_depth_mm"] / 2),
    id=range(1, 345),
)
COLUMNS = ["none", "species", "reversed", "year", "heavy", "rare", "few", "body_mass_g"]


@pytest.mark.filterwarnings("ignore::regress.RegressWarning")
@pytest.mark.parametrize("column", COLUMNS)
@pytest.mark.parametrize("n", [30, 70, 344])
def test_draws_are_rsamples(r, n, column):
    d = penguins.loc[np.round(np.linspace(1, 344, n))]
    strata = None if column == "none" else column
    set_seed(1)
    s = initial_split(d, 0.7, strata)
    folds, resamples = vfold_cv(d, 3, 2, strata).splits, bootstraps(d, 2, strata).splits
    parts = training(s), testing(s), assessment(folds[1]), analysis(folds[5])
    ids = np.concatenate([each["id"] for each in (*parts, analysis(resamples[1]))])
    r.assert_close(f"{n} {column}", [len(ids), ids @ np.sqrt(np.arange(len(ids)) + 1), *runif(1)])


def test_text(r):
    set_seed(2)
    s = initial_split(cars)
    r.assert_prints("split", s)
    r.assert_prints("numbered", console_text(testing(s).head(2)))
    named = training(initial_split(data("mtcars").iloc[:, :2]))
    r.assert_prints("named", console_text(named.head(2)))
    r.assert_prints("folds", vfold_cv(cars))
    r.assert_prints("fold", vfold_cv(cars)["splits"][0])
    r.assert_prints("repeats", vfold_cv(penguins, 2, 2, strata="species"))
    r.assert_prints("bootstraps", bootstraps(cars))


def test_a_split_and_the_users_frame_do_not_change_each_other():
    d = cars.copy()
    s = initial_split(d)
    before = training(s)
    d.loc[:, "dist"] = 0
    changed = training(s)
    changed.loc[:, "speed"] = 0
    assert training(s).equals(before)
    assert d["speed"].equals(cars["speed"])


def test_too_few_rows_to_stratify_is_said():
    with pytest.warns(RegressWarning, match="unstratified"):
        initial_split(cars.head(30), strata="dist")


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: initial_split(cars, 80), "between 0 and 1"),
        (lambda: initial_split(cars, 0.01), "none for training"),
        (lambda: initial_split(cars.head(0)), "no rows"),
        (lambda: initial_split(cars, strata="dst"), "Did you mean 'dist'"),
        (lambda: initial_split(cars, strata=cars["dist"]), "name of a column"),
        (lambda: training(cars), "result of initial_split"),
        (lambda: vfold_cv(cars, 51), "less than the 50 rows"),
        (lambda: vfold_cv(penguins, 200, strata="species"), "no stratum has a row for each"),
        (lambda: bootstraps(cars, 10**9), "limits"),
    ],
)
def test_bad_input(action, message):
    with pytest.raises(RegressError, match=message):
        action()
