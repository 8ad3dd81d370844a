import html
import re
import sys

import pytest

from regress import RegressError, data, lm, modelsummary

MODEL = lm("mpg ~ wt", data("mtcars"))
TEXT = "# <b>R&D</b> 5%_$x$ a|b -- \\é"


def written(path, **options):
    named = {TEXT: MODEL, "B": MODEL}
    everywhere = {"coef_rename": {"wt": TEXT}, "title": TEXT, "notes": TEXT, "stars": True}
    assert modelsummary(named, path, gof_map="nobs", **everywhere, **options) is None
    return path


@pytest.fixture(params=[None, "term ~ model + statistic"])
def shape(request):
    return request.param


def test_html(tmp_path, shape):
    page = written(tmp_path / "t.HTML", shape=shape).read_text("utf-8")
    texts = [html.unescape(text).strip() for text in re.split("<[^>]*>", page)]
    assert texts.count(TEXT) == 5
    assert "-5.344***" in texts
    assert '<meta charset="utf-8">' in page


def test_markdown(tmp_path, shape):
    page = written(tmp_path / "t.md", shape=shape).read_text("utf-8")
    assert html.unescape(page).count(TEXT) == (5 if shape else 4)
    assert not re.search(r"<b|\$|\\|^[#+]", page, re.MULTILINE)
    assert len({line.count("|") for line in page.splitlines() if line.startswith("|")}) == 1


def test_a_grid_cell_is_no_heading_or_list():
    table = modelsummary(MODEL, "markdown", coef_rename=["1. one", "# two"], notes="- note")
    assert not re.search(r"\| (1\.|#|-) ", table)
    assert "| # two" in html.unescape(table)


def test_latex(tmp_path, shape):
    source = written(tmp_path / "t.tex", shape=shape, label="fits").read_text("utf-8")
    escaped = r"\# \textless{}b\textgreater{}R\&D\textless{}/b\textgreater{} 5\%\_\$x\$"
    assert source.count(escaped + r" a\textbar{}b -{}- \textbackslash{}é") == 4
    assert re.findall(r"\\(\w+)rule", source) == ["top", "mid", "mid", "bottom"]
    assert "$-$5.344" in source
    assert r"\label{tab:fits}" in source
    assert r"$\beta$" in modelsummary(MODEL, "latex", coef_map={"wt": r"$\beta$"}, escape=False)


def test_word(tmp_path, shape):
    document = pytest.importorskip("docx").Document(written(tmp_path / "t.docx", shape=shape))
    title, legend, note = (paragraph.text for paragraph in document.paragraphs)
    assert (title, legend[:9], note) == (TEXT, "+ p < 0.1", TEXT)
    rows = [[cell.text for cell in row.cells] for row in document.tables[0].rows]
    assert rows[0][:2] == ["", TEXT]
    assert rows[3][:2] == [TEXT, "-5.344***"]
    assert rows[-1][:2] == ["Num.Obs.", "32"]


def test_without_the_word_extra_the_old_file_stays(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "docx", None)
    (path := tmp_path / "t.docx").write_text("old")
    with pytest.raises(RegressError, match=r"\[word\]"):
        written(path)
    assert path.read_text() == "old"


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(RegressError, match=r"cannot write.*nowhere"):
        modelsummary(MODEL, str(tmp_path / "nowhere" / "t.txt"))
