import pytest

from regress import RegressError, coef, contr_sum, data, lm, options


def test_a_refused_call_changes_nothing():
    before = options()
    with pytest.raises(RegressError, match="width"):
        options(digits=3, width=1)
    assert options() == before


def test_cached_formulas_follow_the_options():
    def labels():
        return list(coef(lm("len ~ supp + I(dose / 1e5)", data("ToothGrowth"))).index[1:])

    assert labels() == ["suppVC", "I(dose/1e+05)"]
    options(scipen=10, contrasts=[contr_sum, "contr.poly"])
    assert labels() == ["supp1", "I(dose/100000)"]
