"""The parts of R's syntax that scripts have and formulas lack."""

# ruff: noqa: D102

from dataclasses import dataclass

from regress.language.syntax import Argument, Construct, Node


@dataclass(frozen=True, slots=True)
class Assign(Construct):
    """``target <- value`` in any of its spellings; `is_outer` for ``<<-``."""

    target: Node
    value: Node
    is_outer: bool = False

    def parts(self) -> tuple[Node | None, ...]:
        return self.value, self.target


@dataclass(frozen=True, slots=True)
class Block(Construct):
    """Expressions in braces."""

    body: tuple[Node, ...]

    def parts(self) -> tuple[Node | None, ...]:
        return self.body


@dataclass(frozen=True, slots=True)
class Function(Construct):
    """``function(...) body``. A parameter's value is its default."""

    parameters: tuple[Argument, ...]
    body: Node

    def parts(self) -> tuple[Node | None, ...]:
        return *(each.value for each in self.parameters), self.body


@dataclass(frozen=True, slots=True)
class If(Construct):
    """``if (test) yes else no``."""

    test: Node
    yes: Node
    no: Node | None

    def parts(self) -> tuple[Node | None, ...]:
        return self.test, self.yes, self.no


@dataclass(frozen=True, slots=True)
class For(Construct):
    """``for (name in values) body``."""

    name: str
    values: Node
    body: Node

    def parts(self) -> tuple[Node | None, ...]:
        return self.values, self.body


@dataclass(frozen=True, slots=True)
class While(Construct):
    """``while (test) body``, or ``repeat body`` with no test."""

    test: Node | None
    body: Node

    def parts(self) -> tuple[Node | None, ...]:
        return self.test, self.body


@dataclass(frozen=True, slots=True)
class Jump(Construct):
    """``break`` or ``next``."""

    word: str

    def parts(self) -> tuple[Node | None, ...]:
        return ()


@dataclass(frozen=True, slots=True)
class Invoke(Construct):
    """A call of something other than a name, as in ``f(1)(2)``."""

    function: Node
    arguments: tuple[Argument, ...]

    def parts(self) -> tuple[Node | None, ...]:
        return self.function, *(each.value for each in self.arguments)


@dataclass(frozen=True, slots=True)
class Qualified(Construct):
    """``package::name``, not called."""

    package: str
    name: str

    def parts(self) -> tuple[Node | None, ...]:
        return ()
