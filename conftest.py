"""Set-up shared by the tests and the docstring examples."""

import os
import sys

import numpy as np
import pandas as pd
import pytest

import regress

os.environ["MPLBACKEND"] = "Agg"


@pytest.fixture(autouse=True)
def _isolated():
    """Keep one test's options and figures from the next."""
    saved = regress.options()
    yield
    regress.options(**saved)
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].close("all")


@pytest.fixture(autouse=True)
def _example_names(request, doctest_namespace):
    """Run docstring examples as if after ``from regress import *``."""
    if isinstance(request.node, pytest.DoctestItem):
        doctest_namespace.update({name: getattr(regress, name) for name in regress.__all__})
        doctest_namespace.update(np=np, pd=pd)
