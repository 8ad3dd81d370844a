"""Python's own brackets are right only while the library returns what the kinds promise."""

import ast
import builtins
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from regress.base.labels import names_of
from regress.porting import layout
from regress.porting.kinds import Element, Shape
from regress.porting.translator import Translator
from regress.results.labelled import NamedMatrix, NamedVector

SCRIPTS = Path(__file__).parent / "scripts"
FITS = {
    Shape.SCALAR: pd.api.types.is_scalar,
    Shape.ARRAY: lambda x: not isinstance(x, pd.Series | list) and np.ndim(x) == 1,
    Shape.COLUMN: lambda x: type(x) is pd.Series and names_of(x) is None,
    Shape.NAMED: lambda x: isinstance(x, NamedVector),
    Shape.VECTOR: lambda x: np.ndim(x) < 2,
    Shape.MATRIX: lambda x: np.ndim(x) == 2,
    Shape.LABELLED: lambda x: isinstance(x, NamedMatrix),
    Shape.FRAME: lambda x: isinstance(x, pd.DataFrame) and not isinstance(x, NamedMatrix),
}
DTYPES = {Element.INTEGER: "iu", Element.DOUBLE: "f"}


def assert_is(value, kind):
    assert FITS.get(kind.shape, lambda _: True)(value)
    if kind.shape is Shape.FRAME and kind.parts:
        assert list(value) == list(kind.parts)
    if kind.is_vector:
        assert kind.length in (None, np.size(value))
        assert not (kind.is_complete and np.any(pd.isna(value)))
        assert np.asarray(value).dtype.kind in DTYPES.get(kind.element, "biufOUM")
    return value


@pytest.mark.filterwarnings("ignore::regress.errors.RegressWarning")
@pytest.mark.parametrize("name", ["homework", "validation"])
def test_values_are_of_the_kinds_promised(name, run, monkeypatch):
    promised, checked, operand, unparsed = {}, [], Translator.operand, layout.unparsed

    def noting(self, node):
        code = operand(self, node)
        if isinstance(code.tree, ast.Call | ast.BinOp | ast.Compare | ast.Subscript):
            promised[id(code.tree)] = code
        return code

    class Checking(ast.NodeTransformer):
        def visit(self, node):
            self.generic_visit(node)
            if id(node) not in promised:
                return node
            return ast.Call(ast.Name("_check"), [node, ast.Constant(id(node))], [])

    def check(value, key):
        checked.append(key)
        return assert_is(value, promised[key].kind)

    monkeypatch.setattr(Translator, "operand", noting)
    monkeypatch.setattr(layout, "unparsed", lambda body: unparsed(map(Checking().visit, body)))
    monkeypatch.setattr(builtins, "_check", check, raising=False)
    monkeypatch.chdir(SCRIPTS)
    run((SCRIPTS / f"{name}.R").read_text("utf-8"))
    assert len(set(checked)) > 50
