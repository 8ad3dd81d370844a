"""The `r` fixture: what R gave for the script that mirrors a test module."""

import json
from functools import cached_property
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

TESTS = Path(__file__).parent
FIXTURES = TESTS.parent / "fixtures"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100
)
settings.load_profile("seeded")


def as_floats(recorded):
    if isinstance(recorded, list):
        return [as_floats(each) for each in recorded]
    return np.nan if recorded in ("NA", None) else float(recorded)


class Recorded:
    """The text and values that one script under fixtures/ recorded."""

    def __init__(self, stem):
        self.stem = stem

    @cached_property
    def texts(self):
        sections = ("\n" + self.stem.with_suffix(".txt").read_text("utf-8")).split("\n### ")[1:]
        return {name: text for name, _, text in (each.partition("\n") for each in sections)}

    @cached_property
    def values(self):
        return json.loads(self.stem.with_suffix(".json").read_text("utf-8"))

    def numbers(self, name):
        return np.array(as_floats(self.values[name]))

    def assert_prints(self, name, result):
        """`result` is text, or a value whose repr is. Only empty lines at the end do not count."""
        text = result if type(result) is str else repr(result)
        assert text.rstrip("\n") == self.texts[name].rstrip("\n")

    def assert_close(self, name, actual, rtol=1e-9, atol=0.0):
        actual, expected = np.squeeze(np.asarray(actual, float)), np.squeeze(self.numbers(name))
        assert actual.shape == expected.shape
        np.testing.assert_allclose(actual, expected, rtol=rtol, atol=atol, err_msg=name)


@pytest.fixture(scope="module")
def r(request):
    """For tests/area/test_topic.py, the record of fixtures/area/topic.R."""
    path = request.path.relative_to(TESTS)
    return Recorded(FIXTURES / path.parent / path.stem.removeprefix("test_"))
