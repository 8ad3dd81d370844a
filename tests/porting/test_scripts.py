"""Whole scripts print what they print in R."""

from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parent / "scripts"
EXAMPLES = Path(__file__).parents[2] / "examples"

pytestmark = pytest.mark.filterwarnings("ignore::regress.errors.RegressWarning")


@pytest.mark.parametrize("name", ["language", "homework", "validation", "corners"])
def test_port_prints_what_r_printed(name, r, run, monkeypatch):
    monkeypatch.chdir(SCRIPTS)
    r.assert_prints(name, run((SCRIPTS / f"{name}.R").read_text("utf-8")))


@pytest.mark.parametrize("lab", sorted(EXAMPLES.glob("lab*.R")), ids=lambda lab: lab.stem)
def test_labs_port_whole(lab, run):
    assert run(lab.read_text("utf-8")) == lab.with_suffix(".txt").read_text("utf-8")
