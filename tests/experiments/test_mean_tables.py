import pytest

from regress import RegressError, RegressWarning, aov, data, kable, model_tables, tidy

npk, mtcars, coagulation = map(data, ["npk", "mtcars", "coagulation"])
FITS = {
    "balanced": aov("yield ~ N * P * K", npk),
    "one-way": aov("coag ~ diet", coagulation),
    "empty cell": aov("mpg ~ factor(cyl) * factor(gear)", mtcars),
    "no intercept": aov("yield ~ N + K - 1", npk),
}


@pytest.mark.parametrize("name", FITS)
@pytest.mark.parametrize("kind", ["effects", "means"])
def test_prints_as_in_r(r, name, kind):
    r.assert_prints(f"{name} {kind}", model_tables(FITS[name], kind))


def test_standard_errors(r):
    blocks = aov("yield ~ blend + treat", data("penicillin"))
    r.assert_prints("se of effects", model_tables(blocks, se=True))
    r.assert_prints("se of means", model_tables(blocks, "means", se=True))


def test_unbalanced_design_has_no_standard_errors():
    with pytest.warns(RegressWarning, match="unbalanced"):
        assert model_tables(FITS["one-way"], se=True).se is None


def test_chosen_terms(r):
    r.assert_prints("chosen", model_tables(FITS["balanced"], "means", cterms="N:P"))


def test_parts(r):
    result = model_tables(FITS["empty cell"], "means")
    r.assert_close("cells", result["tables"]["factor(cyl):factor(gear)"])
    r.assert_close("counts", result["n"]["factor(cyl):factor(gear)"])


def test_weights_are_refused():
    with pytest.raises(RegressError, match="weights"):
        model_tables(aov("mpg ~ factor(cyl)", mtcars, weights="wt"))


def test_tidy_has_a_row_for_each_cell(r):
    result = model_tables(FITS["empty cell"], "means")
    cells = tidy(result).query("term == 'factor(cyl):factor(gear)'")
    assert list(cells["level"][:4]) == ["4:3", "6:3", "8:3", "4:4"]
    r.assert_close("cell means", cells["estimate"])
    r.assert_close("cell counts", cells["n"])
    assert kable(result) == kable(tidy(result))


def test_tidy_gives_each_term_its_standard_error(r):
    result = model_tables(aov("yield ~ blend + treat", data("penicillin")), se=True)
    r.assert_close("block errors", tidy(result).drop_duplicates("term")["std.error"])
