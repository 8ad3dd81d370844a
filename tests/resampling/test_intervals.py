import numpy as np
import pandas as pd
import pytest

from regress import RegressError, RegressWarning, data, get_ci, set_seed, specify

FITS = pd.DataFrame({"term": ["b", "a"] * 4, "estimate": [1, np.nan, 2, 5, 3, 5, 4, np.nan]})


@pytest.mark.parametrize("kind", ["percentile", "se", "bias-corrected"])
def test_intervals_match_infer(r, kind):
    dist = specify(data("cars"), response="dist")
    gala = specify(data("gala"), "Species ~ Scruz + Area")
    set_seed(1)
    medians, fits = dist.generate(200).calculate("median"), gala.generate(50).fit()
    for name, ours in [
        ("median", get_ci(medians, 0.9, kind, dist.calculate("median"))),
        ("fits", get_ci(fits, 0.8, kind, gala.fit())),
    ]:
        theirs = pd.DataFrame(r.values[f"{name} {kind}"], ours.index)
        pd.testing.assert_frame_equal(ours, theirs, check_dtype=False, rtol=1e-9)


def test_missing_estimates_are_counted():
    with pytest.warns(RegressWarning, match="2 of 4 for a"):
        assert get_ci(FITS).iloc[0].tolist() == ["a", 5, 5]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"level": 95}, "between 0 and 1"),
        ({"type": "bca"}, "type must be"),
        ({"type": "se"}, "point_estimate is needed"),
        ({"type": "se", "point_estimate": FITS.head(1)}, "no value for 'a'"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(RegressError, match=message):
        get_ci(FITS, **arguments)
