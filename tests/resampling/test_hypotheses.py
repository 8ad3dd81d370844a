import pytest

from regress import RegressError, specify

D = {"y": [4.0, 2, 1, 8], "g": list("abab"), "h": list("uvwu")}


@pytest.mark.parametrize(
    ("formula", "arguments", "message"),
    [
        ("y ~ g", {}, "null must be one of"),
        ("y ~ NULL", {"null": "independence"}, "needs an explanatory variable"),
        ("y ~ g", {"null": "point", "mu": 1}, "response alone"),
        ("y ~ NULL", {"null": "point"}, "exactly one"),
        ("y ~ NULL", {"null": "point", "mu": 1, "med": 1}, "exactly one"),
        ("y ~ NULL", {"null": "point", "p": 0.5}, "y is numeric"),
        ("y ~ NULL", {"null": "point", "sigma": 0}, "sigma must be greater than 0"),
        ("h ~ NULL", {"null": "point", "mu": 1}, "h is categorical"),
        ("h ~ NULL", {"null": "point", "p": 0.5}, "each level"),
        ("h ~ NULL", {"null": "point", "p": {"u": 0.5, "v": 0.5, "w": 0.5}}, "sum to 1"),
        ("h ~ NULL", {"null": "point", "p": {"u": 2, "v": -1, "w": 0}}, "between 0 and 1"),
        ("h ~ NULL", {"null": "paired independence"}, "numeric response"),
    ],
)
def test_refusals(formula, arguments, message):
    with pytest.raises(RegressError, match=message):
        specify(D, formula).hypothesize(**arguments)
