"""`linearHypothesis` of a mixed model."""

from regress import data, linearHypothesis, lmer, show

oats = data("oats", package="MASS")


def test_both_tests(r, capsys):
    m = lmer("Y ~ N + V + (1 | B/V)", oats.drop([1, 2, 7, 20, 33, 34, 35, 50, 71]))
    show(linearHypothesis(m, "VVictory = 1"), 4)
    r.assert_prints("Wald", capsys.readouterr().out)
    show(linearHypothesis(m, ["VVictory", "VMarvellous"], test="F"), 4)
    r.assert_prints("F", capsys.readouterr().out)
