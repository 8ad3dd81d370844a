"""Cells as a Jupyter notebook, or as a script that editors run cell by cell."""

import ast
import json
from collections.abc import Sequence
from typing import Any

from regress.porting import python
from regress.porting.documents import Cell, Document, without_ending
from regress.porting.script import Port

_PRINTING = ("show", "print", "cat", "prose", "set_seed")


def cells_of(ported: Port) -> list[Cell]:
    """A script's cells, which its empty lines set apart."""
    text = without_ending(ported.text).partition("\n")[2]
    inside = {i for each in ast.parse(text).body for i in range(each.lineno, each.end_lineno or 0)}
    blocks: list[list[str]] = [[]]
    for i, line in enumerate(text.split("\n")):
        if line or i in inside:
            blocks[-1].append(line)
        else:
            blocks.append([])
    return [Cell("\n".join(each), True) for each in blocks if each]


def notebook_text(cells: Sequence[Cell]) -> str:
    """The file of a notebook, with no outputs."""
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook = {
        "cells": [{"id": f"cell-{i}", **_in_notebook(each)} for i, each in enumerate(cells, 1)],
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _in_notebook(cell: Cell) -> dict[str, Any]:
    if not cell.is_code:
        return {"cell_type": "markdown", "metadata": {}, "source": cell.text.splitlines(True)}
    # Jupyter folds what is hidden, and the tools that publish notebooks go by the tags.
    folded = {{"input": "source_hidden", "output": "outputs_hidden"}[n]: True for n in cell.hidden}
    tags = [f"remove-{each}" for each in cell.hidden] + ["raises-exception"] * cell.may_fail
    return {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {key: each for key, each in (("jupyter", folded), ("tags", tags)) if each},
        "outputs": [],
        "source": _quiet(cell.text).splitlines(True),
    }


def _quiet(code: str) -> str:
    """Jupyter prints a cell's last value, such as the Axes of a plot, unless a ``;`` follows."""
    match ast.parse(code).body[-1:]:
        case [ast.Expr(ast.Call(ast.Name(name)))] if name in _PRINTING:
            pass
        case [ast.Expr(end_lineno=int(row), end_col_offset=int(column))]:
            lines = code.encode().split(b"\n")
            lines[row - 1] = lines[row - 1][:column] + b";" + lines[row - 1][column:]
            return b"\n".join(lines).decode()
    return code


def script_text(document: Document) -> str:
    """The cells in one Python file, each after a ``# %%`` line, with the prose as comments."""
    blocks = [document.port.text.partition("\n")[0]]
    for cell in document.cells:
        lines = (ast.unparse(python.comment(f"# {line}")) for line in cell.text.split("\n"))
        blocks.append(
            f"# %%\n{cell.text}" if cell.is_code else "\n".join(["# %% [markdown]", *lines])
        )
    if without_ending(document.port.text) != document.port.text:
        blocks.append("# %%\nimport matplotlib.pyplot as plt\n\nplt.show()")
    return "\n\n".join(blocks) + "\n"
