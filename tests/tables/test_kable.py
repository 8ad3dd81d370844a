import html
import pickle
import re
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest

from regress import (
    RegressError,
    anova,
    coef,
    contr_helmert,
    data,
    kable,
    lm,
    prop_table,
    quantile,
    summary,
    table,
)
from regress.tables.grid import Grid
from regress.tables.kable_table import Kable

MIXED = pd.DataFrame(
    {
        "number": [1.5, np.nan, 1e-20],
        "text": ["x|y", None, " 50%_x "],
        "flag": pd.array([True, None, False]),
        "level": pd.Categorical(["é", None, "中文"]),
        "count": pd.array([1, 100000, None]),
        "day": pd.to_datetime(["2020-01-01", None, "2021-03-04"]),
        "large": [1234567.891234, 0.000012345678, np.inf],
    },
    index=[1, 2, 3],
)
MTCARS = data("mtcars")
GALA = data("gala").head(3)
MODEL = lm("mpg ~ wt + I(2 * hp)", data("mtcars"))
MARKUP = [
    "<none>",
    "`a b`",
    "I(x^2):I(z^2)",
    "@key",
    "a|b",
    "<b>",
    "*x*",
    "_x_",
    "[a](b)",
    "x\ny",
    "50%_x",
    "$a$b",
    "&amp;",
    "a\\",
    "~~x~~",
]

SMALL = coef(lm("mpg ~ hp", data("mtcars")))
LOW, HIGH = (quantile(data("mtcars")["mpg"], p) for p in (0.1, 0.9))
CASES = {
    "mixed": (MIXED, {}),
    "centred": (MIXED, {"digits": 2, "align": "c", "caption": "All kinds"}),
    "no rows": (MIXED[["number", "large"]].head(0), {}),
    "digits by column": (GALA, {"digits": [-1, 0, 1, -2, 0, 0, 1]}),
    "recycled alignment": (GALA, {"align": "lcr"}),
    "no row names": (GALA, {"row_names": False}),
    "numbered rows": (MIXED.iloc[:, :2], {"row_names": True, "col_names": ["Row", "A", "B"]}),
    "no headers": (GALA, {"col_names": False}),
    "marks": (GALA * 1000, {"format_args": {"big_mark": ",", "nsmall": 1}}),
    "fixed": (MIXED[["large"]], {"format_args": {"scientific": False, "decimal.mark": ","}}),
    "named vector": (coef(MODEL), {}),
    "vector": ([1, 2.5, None], {}),
    "bare matrix": (np.array([[1.5, 1000], [2, 1e-3]]), {}),
    "data summary": (summary(data("iris").iloc[:, 3:]), {}),
    "coefficients": (coef(summary(MODEL)), {}),
    "tiny p-values": (coef(summary(MODEL)), {"digits": 30}),
    "comparison": (anova(lm("mpg ~ wt", data("mtcars")), MODEL), {}),
    "model": (MODEL, {"digits": 3}),
    "names": (["(0,5]", "a_b_c", "I(a * b * c)", "I(x^2)", "<5", "***", "d$x", "R&D"], {}),
    "by name": ({"A": SMALL, "B": coef(lm("mpg ~ wt + hp", data("mtcars")))}, {}),
    "numbers": ({"low": LOW, "high": HIGH}, {}),
    "one-way table": (table(MTCARS["cyl"].to_numpy()), {}),
    "named shares": (prop_table(table(cyl=MTCARS["cyl"])), {}),
    "three-way table": (table(MTCARS[["cyl", "am", "vs"]]), {}),
    "numbers in a list": ({"q": [LOW, HIGH]}, {}),
    "unnamed matrix": (contr_helmert(3).T @ contr_helmert(3), {}),
}


@pytest.mark.parametrize("name", CASES)
def test_pipe_table_is_knitrs(r, name):
    x, options = CASES[name]
    r.assert_prints(name, kable(x, **options))


def test_random_numbers_are_rounded_and_formatted_as_in_knitr(r):
    for name, case in r.values.items():
        r.assert_prints(name, kable(case["x"], digits=case["digits"]))


def test_integer_labels_are_shown_only_if_they_are_a_variable():
    means = data("mtcars").astype({"cyl": int}).groupby("cyl")[["mpg"]].mean()
    assert "|8  |" in kable(means)
    assert "|8  |" not in kable(means.rename_axis(None))


def everywhere(text, format):
    """A table with `text` as its caption, header, row label and cell."""
    return kable(pd.DataFrame({text: pd.Categorical([text])}, [text]), format, caption=text)


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(source)

    def handle_starttag(self, tag, _):
        self.tags.add(tag)

    def handle_data(self, text):
        self.texts += [text.strip()] if text.strip() else []


@pytest.mark.parametrize("text", MARKUP)
def test_markup_stays_text_in_html_and_in_a_notebook(text):
    for source in (everywhere(text, "html"), everywhere(text, "pipe")._repr_html_()):
        page = Page(source)
        assert page.texts == [text] * 4
        assert page.tags - {"div"} == {"table", "caption", "thead", "tbody", "tr", "th", "td"}


@pytest.mark.parametrize("text", MARKUP)
def test_markup_stays_text_in_markdown(text):
    caption, _, header, _, row = everywhere(text, "pipe").strip().split("\n")
    cells = [caption.removeprefix("Table: "), header.split("|")[2], *row.split("|")[1:-1]]
    assert [html.unescape(cell.strip()) for cell in cells] == [text] * 4
    assert not re.search(r"[<*\[$~^@`\\]|_.*_", cells[0] + "\n" + "\n".join(cells[1:]))


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("50%_x", r"50\%\_x"),
        ("a|b", r"a\textbar{}b"),
        ("<b>", r"\textless{}b\textgreater{}"),
        ("[a]*", "{[}a]{*}"),
        (r"\end{x}&", r"\textbackslash{}end\{x\}\&"),
        ("x\n\ny", "x  y"),
    ],
)
def test_markup_stays_text_in_latex(text, written):
    assert everywhere(text, "latex").count(written) == 4


def test_simple_table_keeps_each_row_on_one_line():
    table = kable({"level": ["x\ny", "<b>"], "n": [1.5, 10]}, "simple")
    assert [line.split() for line in table.strip().split("\n")[2:]] == [
        [r"x\ny", "1.5"],
        ["<b>", "10.0"],
    ]


@pytest.mark.parametrize("format", ["pipe", "simple", "html", "latex"])
def test_escape_can_be_turned_off(format):
    assert r"$\beta$ <i>" in kable([1], format, col_names=[r"$\beta$ <i>"], escape=False)


@pytest.mark.parametrize("format", ["simple", "html", "latex"])
def test_table_without_rows_keeps_its_headers(format):
    assert "Species" in kable(GALA.head(0), format)


def test_notebook_draws_all_but_latex_and_ignores_dollars():
    table = pickle.loads(pickle.dumps(kable(GALA)))
    assert "mathjax_ignore" in table._repr_html_()
    assert table._repr_latex_() == kable(GALA, "latex")
    assert kable(GALA, "latex")._repr_html_() is None


@pytest.mark.parametrize(
    ("x", "options", "words"),
    [
        (GALA, {"format": "rst"}, "format must be one of"),
        (GALA, {"digits": "two"}, "digits must be"),
        (GALA, {"align": "left"}, "align takes"),
        (GALA, {"col_names": ["a"]}, "7 names"),
        (GALA, {"row_names": GALA.index}, "True or False"),
        (GALA, {"format_args": {"bigmark": ","}}, "big_mark"),
        (GALA, {"format_args": {"nsmall": -1}}, "whole numbers"),
        (GALA, {"label": "a}b", "caption": "A"}, "label takes"),
        (GALA, {"label": "a"}, "needs a caption"),
        (GALA, {"escape": "FALSE"}, "True or False"),
        ({"A": SMALL, "B": SMALL.iloc[::-1], "C": [1, 2]}, {}, "by name"),
        (GALA[[]], {}, "at least one column"),
        ([GALA, GALA], {}, "once for each table"),
        (None, {}, r"kable\(\) takes"),
        (np.zeros((1001, 1000)), {}, "at most 1,000,000 cells"),
    ],
)
def test_bad_input_is_named(x, options, words):
    with pytest.raises(RegressError, match=words):
        kable(x, **options)


def test_dollars_do_not_pair_across_cells():
    assert "$" not in kable({"a": ["d$x"], "b": ["d$y"]})


def test_booktabs_and_label():
    options = {"caption": "Cap", "label": "a_b", "booktabs": True}
    lines = kable([1], "latex", **options).split("\n")
    assert lines[1] == r"\caption{\label{tab:a_b}Cap}"
    assert lines[4:9:2] == [r"\toprule", r"\midrule", r"\bottomrule"]
    assert kable([1], "html", **options).startswith('<table id="tab:a_b"')


def test_rules_and_notes():
    grid = Grid([["h", "one", "two"]], ["l"], rules=(1,), notes=("p <b>",))
    assert Kable.of(grid, "simple").split() == ["h", "---", "one", "---", "two", "p", "<b>"]
    assert Kable.of(grid, "pipe").endswith("|two |\n\np &lt;b&gt;")
    assert re.search(
        r"one.*\n.hline\n two.*\n.hline\n.*\n.par.*p .textless", Kable.of(grid, "latex")
    )
    page = Kable.of(grid, "html")
    assert re.search("border-top.*two", page)
    assert Page(page).texts == ["h", "one", "two", "p <b>"]
