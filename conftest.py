"""Set-up shared by the tests and the docstring examples."""

import doctest
import os
import re
import sys

import numpy as np
import pandas as pd
import pytest

import regress
from regress.results import matching

os.environ["MPLBACKEND"] = "Agg"


@pytest.fixture(autouse=True)
def _isolated(monkeypatch):
    """Keep one test's options, row names and figures from the next."""
    saved = regress.options()
    monkeypatch.setattr(matching, "_row_names", matching._row_names.copy())
    yield
    regress.options(**saved)
    if "regress.plots.device" in sys.modules:
        regress.graphics_off()
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].close("all")


@pytest.fixture(autouse=True)
def _example_names(request, doctest_namespace, monkeypatch):
    """Run docstring examples as if after ``from regress import *``."""
    if isinstance(request.node, pytest.DoctestItem):
        doctest_namespace.update({name: getattr(regress, name) for name in dir(regress)})
        doctest_namespace.update(np=np, pd=pd)
        # These examples read files that other programs saved.
        if re.search(r"\.read_(rds|rdata|dta|sav|excel)$", request.node.name):
            monkeypatch.chdir(request.config.rootpath / "fixtures" / "loading")


def pytest_collection_modifyitems(items):
    """Let an example's output hold empty lines, as R's text does, without doctest's marker."""
    # A public function that has been used shows in the package itself too, and would run twice.
    items[:] = [item for item in items if "regress/__init__.py::regress." not in item.nodeid]
    for item in items:
        if isinstance(item, pytest.DoctestItem) and item.path.suffix == ".md":
            item.dtest.examples = _markdown_examples(item.path.read_text("utf-8"))


def _markdown_examples(page):
    def mark(block):
        return re.sub(r"\n(?=\n)", "\n<BLANKLINE>", block[1]) + "\n\n"

    marked = re.sub(r"(?s)```pycon(\n.*?)```", mark, page)
    return doctest.DocTestParser().get_examples(marked)
