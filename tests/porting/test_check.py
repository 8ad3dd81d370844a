"""``regress port --check``. A small program stands in for Rscript."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from regress.porting.checking import DIFFERENT, ROUNDED, SAME, compared
from regress.porting.command import main

REAL_RSCRIPT, PATH = shutil.which("Rscript"), os.environ["PATH"]
RSCRIPT = """#!{python}
import sys
mark, *skipped = sys.argv[4:]
for i, text in enumerate({outputs!r}, 1):
    if str(i) not in skipped:
        print(f"\\n{{mark}} {{i}}\\n" + text.replace("!", f"\\n{{mark}}! "))
print(f"\\n{{mark}}")
"""


@pytest.fixture
def check(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
    monkeypatch.setenv("PATH", str(tmp_path))

    def check(text, outputs=None, *options):
        if outputs:
            (tmp_path / "Rscript").write_text(
                RSCRIPT.format(python=sys.executable, outputs=outputs)
            )
            (tmp_path / "Rscript").chmod(0o755)
        (tmp_path / "a.R").write_text(text)
        status = main([str(tmp_path / "a.R"), "-o", str(tmp_path / "a.py"), "--check", *options])
        return status, capsys.readouterr().out.splitlines()

    return check


@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a script with a #! line")
def test_each_printing_statement_has_a_verdict(check):
    text = "x <- 2\nx\nx / 3\nx + 1\nwobble()\nunlink('a')\nx\nstop('no')\n"
    outputs = ["", "[1] 2", "[1] 0.6666666", "[1] 4", "[1] 1", "!it ran", "!no package", ""]
    assert check(text, outputs) == (
        1,
        [
            "line 2: same: x",
            "line 3: same but for rounding: x / 3",
            "line 4: different: x + 1",
            *("    --- R", "    +++ Python", "    -[1] 4", "    +[1] 3"),
            "line 5: not ported: wobble()",
            *("line 7: failed in R: x", "    no package"),
            *("line 8: failed: stop('no')", "    RuntimeError: no"),
            "1 same, 1 same but for rounding, 1 different, 1 not ported, 1 failed in R, 1 failed",
        ],
    )


def test_without_r_it_says_whether_the_port_ran(check, tmp_path):
    (tmp_path / "beside.csv").write_text("a\n1\n")
    status, (line,) = check("read.csv('beside.csv')")
    assert status == 0
    assert line.endswith("nothing was compared with R. The port ran to its end.")


def test_the_time_limit_stops_a_run(check):
    status, lines = check("repeat {}", None, "--timeout", "0.2")
    assert status == 1
    assert "the time limit of 0.2 seconds passed" in lines[0]


def test_the_help_says_that_both_are_run(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    assert "run both the port" in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("wanted", "got", "verdict"),
    [
        ("a 1.5", "a 1.5", SAME),
        ("a 195972.86", "a  195972.87", ROUNDED),
        ("a 1.2e-16", "a -3.5e-15", ROUNDED),
        ("a 0.04", "a 0.05", DIFFERENT),
        ("a 1.2345", "a 1.2347", DIFFERENT),
        ("n 10000", "n 10001", DIFFERENT),
        ("x1 1.5", "x2 1.5", DIFFERENT),
        ("a 1.5", "a  1.5", DIFFERENT),
        ("a 1.5", "a 1.5 2", DIFFERENT),
    ],
)
def test_rounding_is_the_last_digit_alone(wanted, got, verdict):
    assert compared([wanted], [got]) == verdict


@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a script with a #! line")
def test_r_leaves_out_a_deletion_or_download_behind_another_reason(check):
    text = """{ wobble(); unlink("a") }
    wobble(files, base::unlink)
    wobble("https://example.invalid/a.csv")
    wobble(url, d$system)
    """
    _, lines = check(text, ["!it ran"] * 3 + ["[1] 1"])
    assert lines == ["line 4: not ported: wobble(url, d$system)", "1 not ported"]


@pytest.mark.skipif(not REAL_RSCRIPT, reason="only R itself can show it")
def test_r_does_not_delete_through_another_function(check, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", PATH)
    (tmp_path / "keep").touch()
    _, lines = check('rm(list = ls())\nsapply("keep", file.remove)\n')
    assert (tmp_path / "keep").exists()
    assert "    file.remove() is not run in a check" in lines
