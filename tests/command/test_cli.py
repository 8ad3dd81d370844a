import subprocess
import sys

import pytest

from regress import data
from regress.cli import main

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
        (["Species ~ main(1)", "gala"], "could not find function"),
    ],
)
def test_errors_are_a_message_and_a_status(arguments, words, capsys):
    assert main(arguments) == 1
    assert words in capsys.readouterr().err
