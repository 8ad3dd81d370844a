import pytest

from regress import confint, data, drop1, glm, lm, progress, replicate, simulate, step
from regress.progress import with_progress

mtcars = data("mtcars")
LOGISTIC = glm("am ~ wt + hp", "binomial", mtcars)

WORK = {
    "steps": lambda: step(lm("mpg ~ wt + hp + drat", mtcars), trace=0),
    "scoring": lambda: glm("am ~ wt", "binomial", mtcars),
    "profiles": lambda: confint(LOGISTIC),
    "deletions": lambda: drop1(LOGISTIC),
    "draws": lambda: simulate(glm("carb ~ wt", "poisson", mtcars)),
    "replicate": lambda: replicate(3, lambda: 1),
}


@pytest.mark.parametrize("label", WORK)
def test_only_long_work_is_shown_and_only_on_standard_error(label, capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 1e6)
    WORK[label]()
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    WORK[label]()
    out, err = capsys.readouterr()
    assert (out, label in err) == ("", True)


def test_the_bar_counts_the_quiet_work_too_and_is_wiped_after_an_error(capsys, monkeypatch):
    clock = iter(range(100))
    monkeypatch.setattr(progress, "monotonic", lambda: next(clock))
    with pytest.raises(ZeroDivisionError):
        [1 / (3 - i) for i in with_progress(range(5), "work", 5)]
    shown = capsys.readouterr().err.split("\r")
    assert "2/5" in shown[1]
    assert not shown[-2].strip()
