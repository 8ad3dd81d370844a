"""``lmerControl``."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from regress.arguments import checked_count
from regress.errors import ArgumentError, choose
from regress.fitting.call import ModelCall


@dataclass(frozen=True)
class Control:
    """The most steps of a search, and the checks that are made."""

    steps: int = 200
    checks: tuple[str, ...] = ("nlev", "nRE", "singular")


def lmerControl(
    optimizer: None = None,
    *,
    check_nobs_vs_nlev: str = "stop",
    check_nobs_vs_nRE: str = "stop",
    check_conv_singular: str = "message",
    optCtrl: Mapping[str, Any] | None = None,
) -> Control:
    """Options for `lmer` (lme4's ``lmerControl``).

    Parameters
    ----------
    optimizer : None
        There is one, Newton's method, so naming another is an error.
    check_nobs_vs_nlev, check_nobs_vs_nRE : {"stop", "ignore"}
        Whether to refuse a term with as many levels, or as many random effects, as there are rows.
    check_conv_singular : {"message", "warning", "ignore"}
        Whether to report a singular fit.
    optCtrl : dict, optional
        "maxit", "maxfun" or "maxeval": the most steps of the search, by default 200.

    Examples
    --------
    >>> quiet = lmerControl(check_conv_singular="ignore")
    >>> isSingular(lmer("Yield ~ (1 | Batch)", data("Dyestuff2", package="lme4"), control=quiet))
    True
    """
    if optimizer is not None:
        raise ArgumentError(
            f"lmer() has one optimiser, Newton's method; leave optimizer={optimizer!r} out."
        )
    if not isinstance(optCtrl, Mapping | None):
        raise ArgumentError('optCtrl takes a dict, such as {"maxit": 500}.')
    steps = Control.steps
    for name, value in (optCtrl or {}).items():
        steps = checked_count(choose("optCtrl", name, ("maxit", "maxfun", "maxeval")), value, 1)
    actions = {
        "nlev": choose("check_nobs_vs_nlev", check_nobs_vs_nlev, ("stop", "ignore")),
        "nRE": choose("check_nobs_vs_nRE", check_nobs_vs_nRE, ("stop", "ignore")),
        "singular": choose(
            "check_conv_singular", check_conv_singular, ("message", "warning", "ignore")
        ),
    }
    return Control(steps, tuple(name for name, action in actions.items() if action != "ignore"))


def control_of(call: ModelCall) -> Control:
    """The options that a call asks for."""
    control = call.arguments.get("control", Control())
    if not isinstance(control, Control):
        raise ArgumentError(f"control takes the result of lmerControl(), not {control!r:.80}.")
    return control
