import pytest

from regress import FormulaError
from regress.language.constructs import Assign, Block, For, Function, If, Invoke, Qualified, While
from regress.language.deparser import deparse
from regress.language.parser import MAX_NESTING, parse
from regress.language.scripts import parse_script
from regress.language.syntax import Symbol


def statements(text):
    return parse_script(text).statements


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("a\n-b", 2),
        ("a -\nb", 1),
        ("(a\n-b)", 1),
        ("f(a\n-b)", 1),
        ("f\n(a)", 2),
        ("x[1\n]", 1),
        ("a; b;; c", 3),
        ("if (a)\n b else\n c", 1),
        ("{if (a) b\n else c}", 1),
        ("f <- function(x)\n x\n-1", 2),
        ("# nothing\n\n", 0),
    ],
)
def test_a_line_ends_a_statement_only_where_it_is_whole(text, count):
    assert len(statements(text)) == count


def test_lines_end_statements_again_in_braces_within_parentheses():
    (call,) = statements("f({a\n-b})")
    assert len(call.arguments[0].value.body) == 2


@pytest.mark.parametrize("text", ["x <- 1", "x = 1", "1 -> x", '"x" <- 1', "`x` <- 1"])
def test_spellings_of_assignment(text):
    assert statements(text) == (Assign(Symbol("x"), parse("1")),)


def test_constructs():
    text = "\\(x) x; for (i in x) {}; repeat {}; if (a) b; f(1)(2); a::b; {}; x <<- 1"
    kinds = [Function, For, While, If, Invoke, Qualified, Block, Assign]
    assert [type(each) for each in statements(text)] == kinds


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("d |> lm(y ~ x, data = _)", "lm(y ~ x, data = d)"),
        ("m |> f() |> _$a[1]", "f(m)$a[1]"),
        ('r"-(a")\\b)-"', '"a\\")\\\\b"'),
    ],
)
def test_pipes_and_raw_strings_are_read_as_r_reads_them(text, written):
    assert deparse(statements(text)[0]) == written


@pytest.mark.parametrize(
    ("text", "line"),
    [("a\nb c\n", 2), ("a\n\nf(1,\n2\n", 3), ("if (a) b\nelse c", 2), ("a\n'b\nc", 2), ("a\n}", 2)],
)
def test_a_syntax_error_names_its_line(text, line):
    with pytest.raises(FormulaError, match=rf"\(line {line}\)\n"):
        parse_script(text)


@pytest.mark.parametrize("opening", ["(", "{", "if (a) ", "function() ", "x <- ", "-"])
def test_nesting_past_the_limit_is_refused(opening):
    with pytest.raises(FormulaError, match="nested more than"):
        parse_script(opening * 50 * MAX_NESTING + "1")


@pytest.mark.parametrize("text", ["y ~ {x}", "y ~ (x <- 1)", "y ~ \\(x) x", "y ~ a; b", "y ~ a@b"])
def test_formulas_refuse_what_only_scripts_have(text):
    with pytest.raises(FormulaError):
        parse(text)
