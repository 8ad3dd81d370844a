import numpy as np

from regress.printing.numbers import (
    NOT_A_NUMBER,
    format_numbers,
    format_p_values,
    round_decimals,
    signif,
    zap_small,
)


def number(text):
    return {"NA": np.nan, "NaN": NOT_A_NUMBER}.get(text) or float.fromhex(text)


def cases(r, name):
    for line in r.texts[name].strip("\n").splitlines():
        settings, values, expected = line.split(";")
        yield *map(int, settings.split()), [number(x) for x in values.split()], expected.split("|")


def test_random_vectors_are_formatted_as_in_r(r):
    for digits, scipen, values, expected in cases(r, "format"):
        assert format_numbers(values, digits, scipen=scipen) == expected, (values, digits)


def test_p_values(r):
    for digits, values, expected in cases(r, "format.pval"):
        assert format_p_values(values, digits) == expected


def test_rounding(r):
    for digits, values, expected in cases(r, "rounding"):
        ours = [*round_decimals(values, digits), *(signif(x, digits) for x in values)]
        assert [*ours, *zap_small(values, digits)] == list(map(number, expected)), (values, digits)


def test_rounding_at_ties_and_at_the_limit_of_precision(r):
    for digits, values, expected in cases(r, "rounding sweep"):
        assert round_decimals(values, digits).tolist() == list(map(number, expected)), digits


def test_the_bound_suits_the_width_of_the_other_p_values(r):
    for digits, (eps, *values), expected in cases(r, "bound sweep"):
        assert format_p_values(values, digits, eps) == expected
