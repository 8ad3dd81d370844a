import runpy

import matplotlib.pyplot as plt
import pytest

from regress import port


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    """Port R code, run the port from a file, and give what it prints."""
    monkeypatch.setattr(plt, "show", lambda: None)

    def run(text, problems=0):
        ported = port(text)
        assert len(ported.problems) == problems, ported.problems
        path = tmp_path / "ported.py"
        path.write_text(ported.text, "utf-8")
        runpy.run_path(str(path), run_name="__main__")
        return capsys.readouterr().out

    return run
