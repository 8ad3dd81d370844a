"""The Python that the port writes, and what it declines to write."""

import ast
import subprocess
import sys

import pytest

from regress import ArgumentError, FormulaError, RegressWarning, port

SETUP = "m <- lm(dist ~ speed, cars); x <- rnorm(9)\n"


def last_code(text):
    return port(text).statements[-1].code


@pytest.mark.parametrize(
    ("r", "python"),
    [
        ("summary(m)", "print(summary(m))"),
        ("predict(m, new = cars, int = 'c')", 'show(predict(m, newdata=cars, interval="c"))'),
        (
            "lm(dist ~ 1, weights = 1/speed, cars)",
            'print(lm("dist ~ 1", cars, weights="1/speed"))',
        ),
        ("confint(m, c(1, 2), level = .9)", "show(confint(m, [1, 2], level=0.9))"),
        ("y <- cars$sp", 'y = cars["speed"]'),
        ("y <- cars[, -1, drop = FALSE]", 'y = cars.drop(columns="speed")'),
        ("y <- cars[cars$speed > 9, ]", 'y = cars[cars["speed"] > 9]'),
        ("y <- cars[2:5, ]", "y = cars.iloc[1:5]"),
        ("y <- coef(m)[[2]]", "y = coef(m).iloc[1]"),
        ("y <- summary(m)$coef[2, 4]", 'y = summary(m)["coef"].iloc[1, 3]'),
        ("y <- x[-1]", "y = x[1:]"),
        ("y <- x[c(2, 4)]", "y = R(x)[[2, 4]]"),
        ("y <- x * c(1, -1)", "y = R(x) * [1, -1]"),
        (
            "y <- airquality$Ozone > 9",
            'airquality = data("airquality")\ny = R(airquality["Ozone"]) > 9',
        ),
        ("cars$z <- log(cars$dist)", 'cars["z"] = np.log(cars["dist"])'),
        ("plot(m)", "plot(m)"),
        ("ppoints(5)", "show(ppoints(5))"),
        ("f <- function(v) plot(v, cex = 2)", "def f(v):\n    return plot(v, cex=2)"),
        ("f <- function(v) predict(v, s = 2)", "def f(v):\n    return predict(v, s=2)"),
        ("(y <- 2)", "y = 2\nshow(y)"),
        ("f <- function(a, b = 2) a", "def f(a, b=2):\n    return a"),
        ("for (i in 1:3) y <- x[i]", "for i in range(1, 4):\n    y = x[i - 1]"),
    ],
)
def test_idioms(r, python):
    assert last_code(SETUP + r) == python


@pytest.mark.parametrize("packages", [("MASS", "ISLR2"), ("ISLR2", "MASS")])
def test_the_package_loaded_last_gives_its_data(packages):
    text = "library({}); library({}); Boston".format(*packages)
    assert f'data("Boston", package="{packages[1]}")' in last_code(text)


def test_comments_and_empty_lines_are_kept():
    text = (
        "# One\n\nx <- 1 # two\nfor (i in 1:2) { # three\n  x <- c(x, # four\n    i)\n  # five\n}\n"
    )
    assert port(text).text.split("\n\n", 2)[2] == (
        "# One\n\nx = 1  # two\nfor i in range(1, 3):\n"
        "    # three\n    # four\n    x = c(x, i)\n    # five\n"
    )


def test_a_port_passes_ruffs_checks(tmp_path):
    text = "lm.fit <- lm(dist ~ speed, cars)\nf <- function(v) message(log(v))\nplot(lm.fit); f(2)"
    (tmp_path / "lab.py").write_text(port(text).text)
    for check in (["check", "--select", "E,F,I"], ["format", "--check"]):
        command = [sys.executable, "-m", "ruff", *check, "--isolated", "--no-cache"]
        subprocess.run(command, cwd=tmp_path, check=True)


def test_line_ends_and_a_byte_order_mark_make_no_difference():
    text = "x <- 'a\nb' # c\n\nx\n"
    assert port("\ufeff" + text.replace("\n", "\r\n")).text == port(text).text


def test_what_depends_on_an_unported_statement_stays_too_and_the_rest_runs(run):
    text = (
        "z <- 1; f <- function() z; form <- dist ~ z\n"
        "z <- nosuch(2)\n"
        "z + 1\nf()\nlm(dist ~ z, cars)\nlm(form, cars)\n"
        "z <- 3; f()"
    )
    assert [(each.line, each.reason) for each in port(text).problems] == [
        (2, "regress has no nosuch()"),
        *((line, "it needs z, from line 2") for line in (3, 4, 5, 6)),
    ]
    assert "# NOT PORTED: regress has no nosuch().\n# z <- nosuch(2)\n" in port(text).text
    assert run(text, problems=5) == "[1] 3\n"


def test_a_failed_attach_does_not_expose_an_earlier_frame():
    ported = port("attach(cars)\nd <- nosuch()\nattach(d)\nmean(speed)")
    assert [each.line for each in ported.problems] == [2, 3, 4]


def test_a_loop_runs_on_without_a_plot_that_cannot_be_ported(run):
    assert run("for (i in 1:2) {\n  nosuchplot(i)\n  print(i)\n}", problems=1) == "[1] 1\n[1] 2\n"


def test_an_unported_draw_is_said_to_shift_the_random_numbers():
    assert "random numbers may differ" in port("nosuch(rnorm(1))").problems[0].reason


@pytest.mark.parametrize(
    ("r", "reason"),
    [
        ("install.packages('x')", "installs"),
        ("download.file('a', 'b')", "downloads"),
        ("read.csv('https://example.org/a.csv')", "downloads"),
        ("unlink('a')", "deletes"),
        ("base::system('a')", "runs a shell"),
        ("do.call('system', list('a'))", "runs a shell"),
        ("sapply('a', 'file.remove')", "has no file.remove"),
        ("lm(dist ~ speed, cars, nosuch = 1)", "no argument 'nosuch'"),
        ("lm(dist ~ nosuch(speed), cars)", "no nosuch() for formulas"),
        ("lm(dist ~ resid(lm(speed ~ 1, cars)), cars)", "cannot hold lm()"),
        ("other::mean(1)", "no other::mean()"),
        ("cbind(1, deparse.level = 0)", "no argument 'deparse.level'"),
        ("f <- function(a, b = a) { a <- 2; b }", "which the function changes"),
        ("nowhere + 1", "not defined"),
        ("break", "outside a loop"),
        ("1" + " + 1" * 200, "nested more than 90 deep"),
        pytest.param("rep(0,sd(" * 13 + "1" + "))" * 13, "nested too deeply", id="tried twice"),
    ],
)
def test_refusals(r, reason):
    ported = port(r)
    assert reason in ported.problems[0].reason
    assert not [
        each for each in ast.parse(ported.text).body[1:] if not isinstance(each, ast.ImportFrom)
    ]


def test_text_from_the_script_stays_text(run):
    text = (
        "# coding: utf-7\f print(1)\x85print(2)\n"
        "`print(3); a` <- '\"\"\" + print(4) + \\'\\\\'\n"
        "cat(`print(3); a`, '\\n')\n"
        "names(c(`b=print(5),c` = 1, `$d` = 2))\n"
        "nosuch('\nprint(6)\n')"
    )
    assert run(text, problems=1) == '""" + print(4) + \'\\ \n[1] "b=print(5),c" "$d"          \n'


def test_a_keyword_does_not_rename_a_variable_in_a_formula(run):
    text = "na.rm <- 2; na_rm <- 3; t.test(cars$dist + mean(1, na.rm = TRUE))$parameter\n"
    fit = "coef(lm(dist ~ I(speed^{}), cars))[[2]]"
    assert run(text + fit.format("na.rm")) == run(text + fit.format("2"))


def test_an_attached_column_that_a_loop_replaces(run):
    text = "attach(cars); for (i in 1:2) { print(length(speed[-1])); speed <- c(1, 2) }"
    assert run(text) == "[1] 49\n[1] 1\n"


def test_a_function_sees_the_data_as_they_are_at_its_call(run):
    text = "data(cars); f <- function() sum(cars$dist > 0); cars$dist[1] <- NA; f()"
    assert run(text) == "[1] NA\n"


def test_with_finds_a_column_before_a_variable_of_its_name(run):
    fit = "with(cars, lm(dist ~ speed))"
    assert run(f"speed <- 1:50; m <- {fit}; coef(m)") == run(f"coef({fit})")


def test_whole_numbers_do_not_overflow(run):
    assert run("x <- 1:2 * 2000000L; f <- function(v) v^4; f(x)") == "[1] 1.60e+25 2.56e+26\n"


def test_statements_know_their_lines():
    ported = port("library(MASS)\nx <- c(1,\n  2)\nnosuch()\n")
    assert [each.lines for each in ported.statements] == [range(1, 2), range(2, 4), range(4, 5)]
    assert [each.code for each in ported.statements] == ["", "x = c(1, 2)", ""]
    assert ported.text.split("\n")[ported.statements[1].python_lines[0] - 1] == "x = c(1, 2)"


def test_bad_input():
    with pytest.raises(FormulaError, match=r"line 2"):
        port("x <- 1\ny <- )")
    with pytest.raises(ArgumentError, match="in a str"):
        port(b"x <- 1")


def test_switch_on_a_factor_is_refused():
    assert "by its codes" in port("switch(iris$Species[1], setosa = 1, 2)").problems[0].reason


@pytest.mark.parametrize(
    ("argument", "name"), [("color = 'red'", "color"), ("main = nosuch(1)", "main")]
)
def test_a_plot_is_drawn_without_an_argument_that_cannot_be_ported(run, argument, name):
    text = f"plot(1:3, pch = 2, ask = TRUE, {argument}); abline(h = 2); par('usr')[2]"
    assert port(text).problems[0].reason == f"plot() is drawn without {name!r}"
    assert "pch=2" in port(text).statements[0].code
    assert run(text, problems=1).startswith("[1] 3.")


@pytest.mark.parametrize(
    "text", ["hist(1:9, pch = 2)", "plot(1:2); lines(1:2, main = 'a')", "par(ps = 9)"]
)
def test_a_graphical_parameter_that_a_plot_does_not_use_warns(run, text):
    with pytest.warns(RegressWarning, match="has no effect here"):
        run(text)


def test_get_in_a_formula_takes_one_name(run):
    with pytest.raises(FormulaError, match="takes one name"):
        run("lm(dist ~ get(1), cars)")
    assert "attached" in port("attach(cars); lm(dist ~ get('speed'))").problems[0].reason
