"""The caller's variables after the fit: what a model keeps, and what a refit sees."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from regress.language.scope import Locals, OutOfReach, caller_variables

_CHANGED = OutOfReach("has changed since the fit, and either value could be meant")


class KeptVariables(Mapping[str, Any]):
    """The variables that a fit used: locals as they were, and globals as they now are."""

    def __init__(self, homes: dict[str, Mapping[str, Any]]) -> None:
        self.homes = homes

    def __getitem__(self, name: str) -> Any:
        return self.homes[name][name]

    def __iter__(self) -> Iterator[str]:
        return (name for name, home in self.homes.items() if name in home)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


def kept_variables(variables: Mapping[str, Any], used: Iterable[str]) -> Mapping[str, Any]:
    """Those of the `variables` that a later refit of the same formula needs."""
    homes = {name: _home(name, variables) for name in used}
    for name, home in homes.items():
        if isinstance(home, Locals):
            homes[name] = Locals(home.owner, {name: home[name]})
    return KeptVariables(homes)


def refit_variables(kept: Mapping[str, Any]) -> Mapping[str, Any]:
    """The variables of a refit: those that the fit used, and any others from the caller."""
    caller, changed = caller_variables(), {}
    for name in kept:
        old, new = _home(name, kept), _home(name, caller)
        # The same function, with another value: it has moved on, or this is another call of it.
        is_same_function = isinstance(old, Locals) and getattr(new, "owner", ...) is old.owner
        if is_same_function and new[name] is not old[name]:
            changed[name] = _CHANGED
    return ChainMap(changed, kept, caller)  # type: ignore[arg-type]


def _home(name: str, variables: Mapping[str, Any]) -> Mapping[str, Any]:
    """The scope among `variables` that has this name."""
    if isinstance(variables, ChainMap):
        return _home(name, next((scope for scope in variables.maps if name in scope), {}))
    return variables.homes[name] if isinstance(variables, KeptVariables) else variables
