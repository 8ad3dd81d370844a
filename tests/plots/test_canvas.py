import matplotlib
import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from matplotlib.text import Text
from nbclient import NotebookClient

import regress as rg

# As mathematics, each of these labels is a syntax error.
AWKWARD = rg.data("cars").head(12).set_axis(["x$^$", "y$^$"], axis=1)
AWKWARD["g$^$"] = ["_$^$", "b$^$"] * 6
AWKWARD.index = [f"{row}$^$" for row in AWKWARD.index]
MODEL = rg.lm("`y$^$` ~ `x$^$` + `g$^$`", AWKWARD)
PLOTS = {
    "model": lambda: rg.plot(MODEL, 1, main="$^$"),
    "boxes": lambda: rg.plot("`y$^$` ~ `g$^$`", AWKWARD),
    "pairs": lambda: rg.pairs(AWKWARD.iloc[:, :2], main="$^$"),
    "terms": lambda: rg.termplot(MODEL, terms=2),
    "added": lambda: rg.avPlots(MODEL, "`x$^$`"),
    "ellipse": lambda: rg.confidenceEllipse(MODEL),
    "bands": lambda: rg.plot_fit(MODEL),
    "half": lambda: rg.halfnorm(AWKWARD["y$^$"], labs=AWKWARD.index),
}


@pytest.mark.parametrize("name", PLOTS)
def test_labels_stay_text_and_style_stays(name):
    PLOTS[name]().figure.draw_without_rendering()
    with plt.rc_context({"text.usetex": True}):
        before = dict(matplotlib.rcParams)
        texts = [text for text in PLOTS[name]().figure.findobj(Text) if "$^$" in text.get_text()]
        assert dict(matplotlib.rcParams) == before
    assert texts
    assert not any(text.get_usetex() or text.get_parse_math() for text in texts)


def test_a_crowd_keeps_every_point_as_one_image(dots):
    axes = rg.plot(np.arange(6000))
    assert len(dots(axes)) == 6000
    assert axes.collections[0].get_rasterized()


def test_a_notebook_shows_each_plot_once(monkeypatch, request):
    monkeypatch.delenv("MPLBACKEND")
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath))
    cells = [
        "from regress import *\nm = lm('dist ~ speed', data('cars'))\nplot(m, [1, 2])",
        "figure = plot(m, [1, 2])",
        "figure",
        "plot('dist ~ speed', data('cars'))\nabline(m)",
        "import matplotlib.pyplot as plt\nplot(m, [1, 2], ax=plt.subplots(2)[1])",
        "boxcox(m)",
        "old = par(mfrow=[1, 2])\nhist([1, 2])",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    if matplotlib.__version_info__ < (3, 9):
        # Unprompted, a recent IPython shows nothing of this matplotlib's in the first cell.
        notebook.cells.insert(0, nbformat.v4.new_code_cell("%matplotlib inline"))
    NotebookClient(notebook, timeout=120).execute()
    for cell in notebook.cells[-len(cells) :]:
        assert sum("image/png" in each.get("data", {}) for each in cell.outputs) == 1, cell.source
