"""Dask fits and mistaken flags, for every verb on an experiment."""

import pytest

from regress import (
    Anova,
    RegressError,
    TukeyHSD,
    aov,
    data,
    emmeans,
    leveneTest,
    model_tables,
    summary,
)

breaks = data("warpbreaks").iloc[3:]
in_memory = aov("breaks ~ wool * tension", breaks)


@pytest.fixture(scope="module")
def lazy():
    dd = pytest.importorskip("dask.dataframe", exc_type=ImportError)
    return aov("breaks ~ wool * tension", dd.from_pandas(breaks, 2))


@pytest.mark.parametrize("verb", [summary, Anova])
def test_tables_of_a_dask_fit_need_no_rows(verb, lazy):
    assert repr(verb(lazy)) == repr(verb(in_memory))


@pytest.mark.parametrize(
    ("verb", "options"),
    [
        (TukeyHSD, {}),
        (model_tables, {}),
        (leveneTest, {}),
        (emmeans, {"specs": "wool"}),
        (Anova, {"white_adjust": True}),
    ],
)
def test_verbs_that_need_the_rows_say_so_under_their_own_name(verb, options, lazy):
    with pytest.raises(RegressError, match=rf"^{verb.__name__}\(\) needs the rows in memory"):
        verb(lazy, **options)


@pytest.mark.parametrize(
    ("verb", "name"),
    [(TukeyHSD, "ordered"), (model_tables, "se"), (Anova, "singular_ok"), (summary, "intercept")],
)
def test_text_is_not_taken_for_true(verb, name):
    with pytest.raises(RegressError, match=f"{name} must be True or False"):
        verb(in_memory, **{name: "FALSE"})
