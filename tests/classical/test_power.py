import pytest

from regress import RegressError, power_anova_test, power_t_test

CALLS = {
    "power": lambda: power_anova_test(3, 12, 2, 9),
    "groups": lambda: power_anova_test(n=5, between_var=1, within_var=3, power=0.8),
    "n": lambda: power_anova_test(groups=5, between_var=1, within_var=3, power=0.9),
    "between": lambda: power_anova_test(groups=4, n=5, within_var=3, power=0.8),
    "within": lambda: power_anova_test(groups=4, n=5, between_var=1, power=0.8),
    "level": lambda: power_anova_test(4, 5, 1, 3, sig_level=None, power=0.8),
    "t power": lambda: power_t_test(8, -0.3, type="paired", strict=True),
    "t n": lambda: power_t_test(delta=1, power=0.9, alternative="one.sided"),
    "t delta": lambda: power_t_test(n=20, sd=3, power=0.8, type="one.sample"),
    "t sd": lambda: power_t_test(n=20, delta=2, sd=None, power=0.8),
}
REFUSALS = [
    (lambda: power_anova_test(groups=4, n=5), "'between_var', 'within_var', 'power' are"),
    (lambda: power_anova_test(4, 5, 1, 3, power=0.8), "all are given"),
    (lambda: power_anova_test(1, 5, 1, 3), "groups must be"),
    (lambda: power_anova_test(4, None, 100, 1, power=0.5), "no n from 2"),
    (lambda: power_t_test(delta=1, power=80), "between 0 and 1"),
]


@pytest.mark.parametrize("name", CALLS)
def test_matches_r(assert_matches, name):
    assert_matches(name, CALLS[name]())


@pytest.mark.parametrize(("call", "cause"), REFUSALS)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(RegressError, match=cause):
        call()


def test_a_small_scale_is_solved_accurately(r):
    solved = power_anova_test(groups=4, n=5, within_var=3e-8, power=0.8)
    r.assert_close("scaled", solved["between.var"], rtol=1e-2)
