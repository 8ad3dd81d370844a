"""Verbs of a later layer as methods of a result, each loaded when it is first used.

A class body says ``plot = plots.plot``, where `plots` is the real module for type checkers and an
`Area` at run time.
"""

from importlib import import_module
from typing import Any

from regress.keywords import spell_checked


class Verb:
    """Stands in a class for a function whose first argument is the instance."""

    def __init__(self, module: str, name: str) -> None:
        self.module = module
        self.name = name

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        function = spell_checked(getattr(import_module(self.module), self.name))
        return function.__get__(instance, owner)


class Area:
    """Stands for a module: ``Area("regress.plots").plot`` is that verb, not yet imported."""

    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Verb:
        if name.startswith("_"):
            raise AttributeError(name)
        return Verb(self._module, name)
