import numpy as np
import pandas as pd
import pytest

from regress.design.table import Table
from regress.language.evaluator import Evaluator, Learned
from regress.language.parser import parse
from regress.results.labelled import NamedMatrix

DAYS = ["2020-01-31", "2020-03-01", None, "2021-12-25", "2019-07-04", "2020-01-31"]
COLUMNS = pd.DataFrame(
    {
        "x": [2.5, -1, np.nan, 4, 0, 7],
        "z": [1.5, 2, 3.25, 8, 5, 13],
        "k": [3, 1, 2, 3, 1, 100000],
        "b": [True, False, None, True, False, True],
        "s": ["b", "A", "a", None, "B c", "b"],
        "f": pd.Categorical(["lo", "hi", "mid", "lo", None, "hi"], ["lo", "mid", "hi", "none"]),
        "o": pd.Categorical(list("SLMSML"), list("SML"), ordered=True),
        "g": list("uvuvuv"),
        "day": pd.to_datetime(DAYS),
        "time": pd.date_range("2020-01-01 06:30", periods=6, freq="40000s"),
    }
)
VARIABLES = {
    "M": NamedMatrix({"p": [1, 2, 3, 4, 5, 7], "q": [2, 1, 0, 5, 9, 3]}),
    "frame": pd.DataFrame({"alpha": [4, 5, 6], "beta": [1, 0, 2]}, list("pqr")),
}


@pytest.fixture(scope="session")
def evaluate():
    """The value of an expression on the columns of fixtures/language/evaluator.R."""

    def value(text):
        return Evaluator(Table(COLUMNS), len(COLUMNS), VARIABLES, Learned()).value(parse(text))

    return value
