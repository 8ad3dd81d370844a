"""R Markdown and Quarto."""

import os
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from regress import RegressError
from regress.porting.command import main
from regress.porting.documents import port_document
from regress.porting.notebooks import script_text

REPORT = Path(__file__).parent / "scripts" / "report.Rmd"


def chunk(code, options=""):
    return f"```{{r {options}}}\n{code}\n```\n"


def test_a_report_becomes_a_notebook_that_runs(tmp_path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
    path = tmp_path / "report.ipynb"
    assert main([str(REPORT), "-o", str(path)]) == 0
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    assert notebook.cells[0].source == "# Lab 3: Fuel economy\n\nA student"
    NotebookClient(notebook, timeout=120).execute()
    outputs = [each for cell in notebook.cells for each in cell.get("outputs", ())]
    assert sum("image/png" in each.get("data", ()) for each in outputs) == 3
    assert not any(each.output_type == "execute_result" for each in outputs)
    assert any("lm(formula = mpg ~ wt, data = mtcars)" in each.get("text", "") for each in outputs)
    assert any("over 32 cars" in each.get("data", {}).get("text/markdown", "") for each in outputs)


def test_line_ends_and_a_byte_order_mark_change_nothing():
    text = "---\ntitle: A\n---\nIt is `r 1 + 1`.\n" + chunk("x <- 1")
    assert port_document("\ufeff" + text.replace("\n", "\r\n")).cells == port_document(text).cells


@pytest.mark.parametrize(
    "text",
    [
        chunk("x <- (", "eval=F"),
        chunk("#| eval: false\nx <- ("),
        chunk("#| echo = TRUE, eval = FALSE\nx <- ("),
        "---\nexecute:\n  eval: false\n---\n" + chunk("x <- ("),
        chunk("knitr::opts_chunk$set(eval = FALSE)") + chunk("x <- ("),
    ],
)
def test_a_chunk_that_is_not_run_is_only_shown(text):
    document = port_document(text)
    assert "x <- (" in document.cells[-1].text
    assert not document.cells[-1].is_code
    assert not document.port.problems


@pytest.mark.parametrize(
    ("options", "hidden"),
    [
        ("include=FALSE", ("input", "output")),
        ("a-label, echo=FALSE", ("input",)),
        ("'a label', results='hide', fig.cap='a, b'", ("output",)),
    ],
)
def test_what_knitr_hides_is_folded(options, hidden):
    assert port_document(chunk("x <- 1", options)).cells[-1].hidden == hidden


def test_problems_have_the_documents_lines():
    text = (
        f"Text.\n\n{chunk('x <- wobble()')}\nIt is `r x`.\n\n"
        f"```{{python}}\n1\n```\n{chunk('1', 'eval=wanted')}{chunk('', 'child=1')}"
    )
    document = port_document(text)
    assert [each.line for each in document.port.problems] == [4, 7, 9, 12, 15]
    assert document.port.problems[1].source.strip() == "It is `r x`."
    assert any("It is `r x`." in cell.text for cell in document.cells if not cell.is_code)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\n```{r}\n1\n", "line 2 is not closed"),
        (chunk("f <- function() {") + chunk("}"), "line 2 runs on"),
        ("Text.\n\n" + chunk("1 +* 2"), "line 4"),
        (chunk("1", "echo=("), "line 1 are not valid R"),
        ("---\na: [\n---\n", "YAML from line 1"),
    ],
)
def test_a_broken_document_is_refused_at_its_line(text, message):
    with pytest.raises(RegressError, match=message):
        port_document(text)


def test_prose_stays_text_in_a_script(capsys):
    exec(
        script_text(
            port_document('1/0\x0c1/0\n"""{x}\\ `r 2`\n\n# cell~~\n' + chunk("# cell~~\n3"))
        ),
        {},
    )
    assert capsys.readouterr().out == '1/0\x0c1/0\n"""{x}\\ 2\n[1] 3\n'


def test_inline_code_may_branch_and_assign(capsys):
    text = "`r x <- 2`It is `{r} if (x > 1) 'big' else\n'small'`, `r 1e-9 / 3`, `r x > 1`."
    exec(script_text(port_document(text)), {})
    assert capsys.readouterr().out == "It is big, 3.333333e-10, TRUE.\n"


def test_a_script_becomes_cells_at_its_empty_lines(tmp_path):
    (tmp_path / "a.R").write_text("f <- function() {\n  x <- 1\n\n  x\n}\n\nf()\n")
    assert main([str(tmp_path / "a.R"), "-o", str(tmp_path / "a.ipynb")]) == 0
    cells = nbformat.read(tmp_path / "a.ipynb", 4).cells
    assert [cell.source[:7] for cell in cells] == ["from re", "def f()", "show(f("]
