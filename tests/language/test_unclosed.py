import pytest

from regress import RegressError, port


@pytest.mark.parametrize(
    ("text", "closing"),
    [
        ("fit <- lm(dist ~ speed, data = cars\nsummary(fit)", r"\)"),
        ("x <- c(1, 2  # more\n       3)", r"\)"),
        ("x <- cars[1, 2\nx", r"\]"),
    ],
)
def test_a_bracket_left_open_is_blamed_on_the_line_before(text, closing):
    with pytest.raises(RegressError, match=f"line before lack '{closing}' or ','.*line 2"):
        port(text)
