import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

from regress import data
from regress.cli import main

FILES = Path(__file__).parents[2] / "fixtures" / "loading"
FORMULA = "Species ~ Area + Elevation"


def test_as_a_module(r):
    command = [sys.executable, "-m", "regress", FORMULA, "gala"]
    r.assert_prints(
        "summary", subprocess.run(command, capture_output=True, text=True, check=True).stdout
    )


def test_flags_choose_the_reports_in_their_order(r, capsys):
    rows = ["--subset", "Area < 1000", "--weights", "1 / Elevation"]
    assert main(["Species ~ Area", "gala", "--anova", "--sumary", "--confint", *rows]) == 0
    r.assert_prints("flags", capsys.readouterr().out)


def test_a_file_with_a_title_and_decimal_commas(r, tmp_path, capsys):
    path = tmp_path / "gala.csv"
    path.write_text("Galapagos plants\n" + data("gala").to_csv(sep=";", decimal=",", index=False))
    assert main([FORMULA, str(path)]) == 1
    assert "--skip 1" in capsys.readouterr().err
    assert main([FORMULA, str(path), "--skip", "1"]) == 0
    r.assert_prints("summary", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"", "or --skip passes"),
        ("y,é\n1,2\n".encode("cp1252"), "Pass --encoding: "),
        (b"y,x,z\n1,2,3\n4,5,6\n7,8\n", "Pass --fill if"),
        (b"y,x\n1,a\n2,b\n3,#N/A\n", 'with --na-strings "#N/A".'),
        (b"y;x\n1.234;2\n", '--dec "." if'),
    ],
)
def test_advice_on_a_file_names_flags(content, advice, tmp_path, capsys):
    (tmp_path / "trial.csv").write_bytes(content)
    assert main(["y ~ x", str(tmp_path / "trial.csv")]) == 1
    assert advice in capsys.readouterr().err


def test_plot(tmp_path):
    assert main([FORMULA, "gala", "--plot", str(tmp_path / "checks.png")]) == 0
    assert (tmp_path / "checks.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["Species ~ Aera", "gala"], "Did you mean 'Area'"),
        ([FORMULA, "galla"], "'gala'"),
        ([FORMULA, "missing.csv"], "missing.csv"),
        (["gala", FORMULA], "formula comes first"),
        ([FORMULA, "gala", "--skip", "1"], "no file"),
        ([FORMULA, "gala", "--plot", "checks.docx"], "png"),
        ([FORMULA, "gala", "--plot", "no/such/folder.png"], "folder.png"),
        ([FORMULA, "gala", "--interval", "confidence"], "--predict FILE"),
        ([FORMULA, "gala", "--predict", "new.csv"], "in the file of --predict, there is no file"),
        ([FORMULA, "gala", "--family", "poison"], "Did you mean 'poisson'"),
        ([FORMULA, "gala", "--family", "poisson(lnk=log)"], "'lnk'"),
        ([FORMULA, "gala", "--family", "poisson(link=main(1))"], "link"),
        ([FORMULA, "gala", "--type", "response"], "with --family"),
        (["y ~ 1", "state"], "'state.x77'"),
        (["y ~ 1", str(FILES / "survey.dta"), "--sep", ";"], "--sep does not apply"),
        (["y ~ 1", str(FILES / "survey.xlsx"), "--sheet", "report"], "--skip 2"),
        (["y ~ 1", str(FILES / "course.RData")], "several data frames"),
        (["Species ~ main(1)", "gala"], "could not find function"),
    ],
)
def test_errors_are_a_message_and_a_status(arguments, words, capsys):
    assert main(arguments) == 1
    assert words in capsys.readouterr().err


@pytest.mark.parametrize("kind", ["dta", "sav"])
def test_the_extension_picks_the_reader(r, kind, capsys):
    assert main(["i ~ shared", str(FILES / f"survey.{kind}"), "--confint"]) == 0
    r.assert_prints("labelled", capsys.readouterr().out)


def test_a_workbook(r, capsys):
    window = ["--sheet", "report", "--skip", "2", "--nrows", "2"]
    assert main(["y ~ 1", str(FILES / "survey.xlsx"), *window, "--confint"]) == 0
    r.assert_prints("workbook", capsys.readouterr().out)


def test_predictions_for_a_file(r, tmp_path, capsys):
    (tmp_path / "new.csv").write_text("Area;Elevation\n0,5;100\n?;200\n30;400\n")
    command = [FORMULA, "gala", "--predict", str(tmp_path / "new.csv"), "--na-strings", "?"]
    assert main(command) == 0
    assert main([*command, "--interval", "prediction"]) == 0
    r.assert_prints("predictions", capsys.readouterr().out)


@pytest.mark.filterwarnings("ignore:column .* stays text")
def test_a_renamed_column_is_suggested_or_kept(tmp_path, capsys):
    (tmp_path / "trial.csv").write_text("y,% fat\n1,2\n2,3\n4,4\n")
    command = ["y ~ `% fat`", str(tmp_path / "trial.csv")]
    assert main(command) == 1
    assert re.search(r"X\.\.fat.*--check-names False", capsys.readouterr().err)
    assert main([*command, "--check-names", "FALSE"]) == 0
    assert main(["body.mass ~ 1", str(FILES / "survey.xlsx"), "--check-names"]) == 0


def test_a_family_with_its_link(r, capsys):
    assert main(["am ~ wt", "mtcars", "--family", 'binomial(link="probit")']) == 0
    r.assert_prints("probit", capsys.readouterr().out)


def test_predictions_of_counts(r, tmp_path, capsys):
    (tmp_path / "new.csv").write_text("Area,Elevation\n0.5,100\n,200\n30,400\n")
    predictions = ["--predict", str(tmp_path / "new.csv"), "--type", "response"]
    assert main([FORMULA, "gala", "--family", "poisson", "--anova", *predictions]) == 0
    r.assert_prints("counts", capsys.readouterr().out)


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"regress {metadata.version('regress-stats')}\n"


@pytest.mark.parametrize(
    ("arguments", "is_advised"),
    [(["dist", "~", "speed", "cars"], True), (["dist ~ speed", "cars", "--nope"], False)],
)
def test_a_formula_without_quotes(arguments, is_advised, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert ("goes in quotes" in capsys.readouterr().err) == is_advised
