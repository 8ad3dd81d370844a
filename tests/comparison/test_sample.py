"""A sample of the random comparison with R; each record holds its own Python lines."""

import json
from pathlib import Path

import pytest

from tools.comparison.runners import Outcome, run_in_python

CASES = json.loads((Path(__file__).parents[2] / "fixtures/comparison/sample.json").read_text())


@pytest.mark.parametrize("name", CASES)
def test_prints_what_r_printed(r, name):
    data_set, *lines = CASES[name]
    outcome = run_in_python(data_set, lines)
    assert outcome == Outcome(outcome.text, warning="", error="")
    r.assert_prints(name, outcome.text)
