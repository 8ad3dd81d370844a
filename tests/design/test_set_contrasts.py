import pickle

import pytest

from regress import (
    RegressError,
    RegressWarning,
    contr_helmert,
    contr_sum,
    contr_treatment,
    contrasts,
    data,
    factor,
    lm,
    relevel,
    set_contrasts,
    update,
)

CODINGS = {
    "sum": [contr_sum(3)],
    "name": ["contr.helmert"],
    "function": [contr_sum],
    "base": [contr_treatment(3, base=2)],
    "vector": [[1, 0, -1]],
    "one": [contr_helmert(3), 1],
    "none": [None],
}


def coded(*coding):
    d = data("warpbreaks")
    return d.assign(tension=set_contrasts(d["tension"], *coding))


@pytest.mark.parametrize("name", CODINGS)
def test_the_coding_goes_with_the_factor(r, name):
    d = coded(*CODINGS[name]).copy()
    m = lm("breaks ~ wool + tension", d)
    for each in (m, update(pickle.loads(pickle.dumps(m)))):
        r.assert_prints(f"{name} fit", each)
    r.assert_prints(f"{name} matrix", contrasts(d["tension"]))
    r.assert_close(name, lm("breaks ~ tension", d.iloc[1:]).predict({"tension": ["H", "L"]}))


def test_other_levels_lose_the_coding():
    d = coded(contr_sum(3))
    assert list(lm("breaks ~ tension", d.iloc[1:]).coef().index)[1] == "tension1"
    assert list(contrasts(factor(d["tension"])).columns) == ["M", "H"]
    assert list(contrasts(relevel(d["tension"], "M")).columns) == ["L", "H"]
    with pytest.warns(RegressWarning, match="contrasts dropped"):
        assert list(lm("breaks ~ tension", d, "tension != 'M'").coef().index)[1] == "tensionH"
    assert list(contrasts(data("warpbreaks")["tension"]).columns) == ["M", "H"]


def test_refusals():
    with pytest.raises(RegressError, match="has 4 rows"):
        coded(contr_sum(4))
    with pytest.raises(RegressError, match="factor"):
        set_contrasts([1, 2, 3], "contr.sum")
