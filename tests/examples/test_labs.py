"""Each lab prints what its R script printed."""

import runpy
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
NOTEBOOK = EXAMPLES / "lab2_penguins.ipynb"


def r_output(lab):
    return lab.with_suffix(".txt").read_text("utf-8")


def test_every_r_script_has_one_port():
    ports = [*EXAMPLES.glob("lab*.py"), NOTEBOOK]
    assert sorted(port.stem for port in ports) == sorted(r.stem for r in EXAMPLES.glob("lab*.R"))


@pytest.mark.parametrize("lab", sorted(EXAMPLES.glob("lab*.py")), ids=lambda lab: lab.stem)
def test_script_prints_what_r_printed(lab, capsys, monkeypatch):
    monkeypatch.setattr(plt, "show", lambda: None)  # There is no screen to show them on.
    runpy.run_path(str(lab), run_name="__main__")
    assert capsys.readouterr().out == r_output(lab)


@pytest.fixture(scope="module", params=["as saved", "run again"])
def cells(request):
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    if request.param == "run again":
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PYTHONPATH", str(ROOT))
            NotebookClient(notebook, timeout=120).execute()
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def count(cell, media_type):
    return sum(media_type in output.get("data", {}) for output in cell.outputs)


def shown_text(output):
    if output.output_type == "stream":
        return output.text
    return "" if "image/png" in output.data else output.data["text/plain"] + "\n"


def filled_lines(text):
    return [line for line in text.splitlines() if line]


def test_notebook_shows_what_r_printed(cells):
    shown = "".join(shown_text(output) for cell in cells for output in cell.outputs)
    # IPython drops the empty line that ends a value's text.
    assert filled_lines(shown) == filled_lines(r_output(NOTEBOOK))


def test_notebook_draws_each_plot_once(cells):
    plots = [cell.source.count("plot(") + cell.source.count("visualize(") for cell in cells]
    assert [count(cell, "image/png") for cell in cells] == plots


def test_notebook_draws_only_kable_as_a_table(cells):
    tables = [cell.source.count("kable(") for cell in cells]
    assert [count(cell, "text/html") for cell in cells] == tables
