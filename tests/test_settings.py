import pandas as pd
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


@pytest.mark.parametrize("name", options())
@pytest.mark.parametrize("values", [[1, 0], [], ["a", "b"], [None]])
def test_a_series_is_refused_by_name(name, values):
    with pytest.raises(RegressError, match=name):
        options(**{name: pd.Series(values)})


def test_one_element_will_do():
    options(digits=pd.Series([4.0]), show_signif_stars=pd.Series([False]))
    assert (options()["digits"], options()["show_signif_stars"]) == (4, False)
