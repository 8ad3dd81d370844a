"""When the scoring stops."""

from collections.abc import Mapping
from dataclasses import dataclass

from regress.arguments import checked_amount, checked_count, flag
from regress.dispatch import refuse_unknown_keywords
from regress.errors import ArgumentError
from regress.fitting.call import ModelCall
from regress.results.display import ListRecord


@dataclass(frozen=True, repr=False)
class Control(ListRecord):
    """The settings of `glm_control`."""

    epsilon: float = 1e-8
    maxit: int = 25
    trace: bool = False

    @property
    def tolerance(self) -> float:
        """How nearly dependent on earlier columns a column must be to count as aliased."""
        return min(1e-7, self.epsilon / 1000)


def glm_control(epsilon: float = 1e-8, maxit: int = 25, trace: bool = False) -> Control:
    """Settings for the `control` of `glm` (R's ``glm.control``).

    Parameters
    ----------
    epsilon : float
        The scoring stops when the deviance changes by less than this share of itself plus 0.1.
    maxit : int
        The most steps.
    trace : bool
        Whether to print the deviance after each.

    Returns
    -------
    Control

    Examples
    --------
    >>> glm("am ~ wt", binomial, data("mtcars"), control=glm_control(epsilon=1e-3))["iter"]
    5
    """
    epsilon = checked_amount("epsilon", epsilon, zero_ok=False)
    return Control(epsilon, checked_count("maxit", maxit, 1), flag("trace", trace))


def control_of(call: ModelCall) -> Control:
    """The settings of a call, from its `control` or from keywords of their own."""
    given = call.arguments.get("control")
    loose = {
        name: call.arguments[name]
        for name in ("epsilon", "maxit", "trace")
        if name in call.arguments
    }
    if given is None:
        return glm_control(**loose) if loose else Control()
    if loose:
        raise ArgumentError(f"give {next(iter(loose))} in control or by itself, not both ways.")
    if isinstance(given, Control):
        return given
    if not isinstance(given, Mapping):
        raise ArgumentError('control takes glm_control(...) or a dict, such as {"maxit": 50}.')
    refuse_unknown_keywords(glm_control, given, "control")
    return glm_control(**given)
