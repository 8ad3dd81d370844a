import pickle

import pandas as pd
import pytest

from regress import (
    RegressError,
    RegressWarning,
    fit,
    generate,
    get_p_value,
    hypothesize,
    runif,
    set_seed,
    specify,
)
from regress.resampling.infer import draws

D = pd.DataFrame(
    {
        "y": [4, 2, 1, 8, 5],
        "x": [1.5, 2, 3, 4, 9],
        "g": list("vwuuv"),
        "ok": [False, True, True, False, True],
    }
)
MODEL, Y = specify(D, "y ~ g + x"), specify(D, response="y")
OK = specify(D, response="ok", success=True)
PIPELINES = {
    "bootstrap": lambda: MODEL.generate(3),
    "shifted": lambda: Y.hypothesize("point", med=1).generate(3),
    "permute": lambda: MODEL.hypothesize("independence").generate(3, variables=["x", "y"]),
    "paired": lambda: Y.hypothesise("paired independence").generate(3),
    "draw": lambda: OK.hypothesize("point", p=0.5).generate(3),
    "levels": lambda: (
        specify(D, response="g")
        .hypothesize("point", p={"u": 0.25, "v": 0.25, "w": 0.5})
        .generate(3)
    ),
}


@pytest.mark.parametrize("most_kept", [0, 1000])
@pytest.mark.parametrize("name", PIPELINES)
def test_replicates_are_infers_and_stay_fixed(r, name, most_kept, monkeypatch):
    monkeypatch.setattr(draws, "_MOST_KEPT", most_kept)
    set_seed(1)
    replicates = PIPELINES[name]()
    frame = replicates.to_frame()
    assert list(frame.to_dict("list").items()) == list(r.values[name]["frame"].items())
    assert replicates.head(7).equals(frame.head(7))
    assert pd.concat(replicates.frames()).to_numpy().tolist() == (
        frame.drop(columns="replicate").to_numpy().tolist()
    )
    assert runif(1)[0] == r.values[name]["after"]
    assert pickle.loads(pickle.dumps(replicates)).to_frame().equals(frame)


def test_pipe_gives_what_methods_give():
    set_seed(1)
    piped = D.pipe(specify, "y ~ x").pipe(hypothesize, "independence").pipe(generate, 4).pipe(fit)
    set_seed(1)
    assert piped.equals(specify(D, "y ~ x").hypothesize("independence").generate(4).fit())


def test_long_work_shows_progress(monkeypatch, capsys):
    MODEL.generate(3).fit()
    assert not capsys.readouterr().err
    monkeypatch.setattr("regress.progress.QUIET_SECONDS", 0)
    MODEL.generate(3).fit()
    assert "3/3" in capsys.readouterr().err


def test_a_bootstrap_under_a_null_for_p_warns():
    with pytest.warns(RegressWarning, match="draw"):
        OK.hypothesize("point", p=0.5).generate(type="bootstrap")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: MODEL.generate(0), "reps"),
        (lambda: MODEL.generate(2.5), "reps"),
        (lambda: MODEL.generate(1e12), "10,000,000"),
        (lambda: MODEL.generate(type="bootstap"), "Did you mean 'bootstrap'"),
        (lambda: MODEL.generate(type="permute"), "hypothesize"),
        (lambda: OK.generate(type="draw"), "hypothesize.*p="),
        (lambda: MODEL.hypothesize("independence").generate(variables="ok"), "columns from"),
        (lambda: MODEL.hypothesize("independence").generate(variables=[]), "columns from"),
        (lambda: generate(D), "Start with specify"),
        (lambda: fit(D), "Start with specify"),
        (lambda: MODEL.generate().generate(), "already"),
        (lambda: MODEL.generate().hypothesize("independence"), "before generate"),
        (lambda: generate(MODEL.fit()), "cannot follow calculate"),
        (lambda: Y.assume("t").calculate("mean"), "cannot follow assume"),
        (lambda: MODEL.generate().get_p_value(1, "less"), "Add calculate"),
        (lambda: MODEL.get_ci(), "Add generate"),
        (lambda: get_p_value(MODEL.fit(), MODEL.fit(), "less"), "Add generate"),
    ],
)
def test_errors_name_the_step(call, message):
    with pytest.raises(RegressError, match=message):
        call()
