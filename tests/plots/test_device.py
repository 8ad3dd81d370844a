import re

import matplotlib.pyplot as plt
import numpy as np
import pytest

import regress as rg
from regress import data, par, plot


def cell(axes):
    place = axes.get_subplotspec()
    return place.rowspan.start, place.colspan.start


def test_each_plot_takes_the_next_panel_then_a_new_page():
    old = par(mfcol=[2, 2])
    panels = [
        plot([1, 2]),
        rg.hist([1, 2]).axes,
        *plot(rg.lm("dist ~ speed", data("cars")), [1, 2]).axes[2:],
    ]
    assert list(map(cell, panels)) == [(0, 0), (1, 0), (0, 1), (1, 1)]
    assert rg.abline(h=0) is panels[-1]
    fifth = plot([1, 2])
    assert fifth.figure is not panels[0].figure
    plt.close("all")
    assert cell(plot([1, 2])) == (0, 0)
    par(old)
    assert len(plot([1, 2]).figure.axes) == 1


def test_layout_and_overlay():
    rg.layout(np.array([[1, 1], [2, 3]]))
    assert len(plot([1]).get_subplotspec().colspan) == 2
    under = plot([1])
    par(new=True)
    assert cell(plot([5])) == cell(under)
    assert cell(plot([5])) == (1, 1)


def test_settings_reach_later_plots():
    par(pch=19, cex=2, las=2, bty="l", mar=[12, 1, 1, 1])
    axes = plot([1, 2])
    assert axes.collections[0].get_facecolors()[0, 3] == 1
    assert axes.collections[0].get_sizes()[0] == 100
    assert axes.get_xticklabels()[0].get_rotation() == 90
    assert not axes.spines["top"].get_visible()
    par(par(no_readonly=True), cex=1)
    axes = plot([1, 2])
    axes.figure.draw_without_rendering()
    assert axes.get_position().y0 * 4.8 > 12 * 0.2


@pytest.mark.filterwarnings("error")
def test_many_plots_keep_the_latest_and_the_users_own(tmp_path):
    own, first = plt.figure(), rg.plot_new()
    for _ in range(24):
        last = rg.plot_new()
    assert len(plt.get_fignums()) == 21
    assert plt.gca() is last
    assert plt.figure(own.number) is own
    first.figure.savefig(tmp_path / "first.png", dpi=10)


def test_files(tmp_path):
    par(mfrow=[2, 2])
    rg.pdf(tmp_path / "all.pdf")
    rg.plot_new(), rg.plot_new()
    rg.png(tmp_path / "page%02d.png", 200, 100)
    rg.plot_new(), rg.plot_new()
    assert dict(rg.dev_off()) == {"pdf": 2}
    rg.dev_off()
    assert plt.imread(tmp_path / "page02.png").shape[:2] == (100, 200)
    assert re.search(rb"/Count 2\b", (tmp_path / "all.pdf").read_bytes())
    assert not plt.get_fignums()
    assert list(par("mfrow")) == [2, 2]
