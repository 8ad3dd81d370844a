"""A misspelt keyword argument gets the right spelling, which Python's own error lacks."""

import inspect
from collections.abc import Callable, Iterable
from functools import cache, wraps
from typing import Any

from regress.errors import RegressError, did_you_mean, listing

# What users of statsmodels, scipy and pandas write, and the parameter that they want.
_HABITS = {
    "alpha": ("level", "conf_level", "sig_level"),
    "equal_var": ("var_equal",),
    "exog": ("newdata",),
    "new_data": ("newdata",),
    "data": ("newdata",),
    "skipna": ("na_rm",),
    "missing": ("na_action",),
    "se": ("se_fit",),
    "p_adj": ("p_adjust_method",),
    "p_adjust": ("p_adjust_method",),
}
_ELSEWHERE = {
    ("lm()", "family"): " regress has no glm(); statsmodels does.",
    ("anova()", "typ"): " For type II or III tests write Anova(m, type=2).",
    ("anova()", "type"): " For type II or III tests write Anova(m, type=2).",
}


class KeywordError(RegressError, TypeError):
    """A keyword argument that the function does not have."""


def refuse_unknown_keywords(function: Callable[..., Any], given: Iterable[str], name: str) -> None:
    """Refuse the first of the `given` keywords that `function` does not take."""
    parameters = inspect.signature(function).parameters.values()
    if any(each.kind is each.VAR_KEYWORD for each in parameters):
        return
    known = [each.name for each in parameters if each.kind is not each.VAR_POSITIONAL]
    for keyword in given:
        if keyword not in known:
            meant = next((each for each in _HABITS.get(keyword, ()) if each in known), keyword)
            advice = _ELSEWHERE.get((name, keyword)) or did_you_mean(meant, known)
            advice = advice or f" It takes {listing((k for k in known if k != 'self'), 20)}."
            raise KeywordError(f"{name} has no argument {keyword!r}.{advice}") from None


@cache
def spell_checked(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function`, with the check made only once a call has failed."""

    @wraps(function)
    def checked(*args: Any, **kwargs: Any) -> Any:
        try:
            return function(*args, **kwargs)
        except TypeError:
            refuse_unknown_keywords(function, kwargs, f"{function.__name__}()")
            raise

    return checked
