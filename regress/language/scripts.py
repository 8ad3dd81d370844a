"""A whole R script to syntax trees: the grammar of formulas, and all that R has beyond it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType

from regress.errors import FormulaError
from regress.language.constructs import (
    Assign,
    Block,
    For,
    Function,
    If,
    Invoke,
    Jump,
    Qualified,
    While,
)
from regress.language.parser import Parser, shallow
from regress.language.syntax import (
    Argument,
    Call,
    Constant,
    Index,
    Member,
    Node,
    Span,
    Symbol,
)
from regress.language.tokens import Token, tokenize

MAX_SCRIPT_LENGTH = 10_000_000
_PLACEHOLDER = Symbol("_")


@dataclass(frozen=True, slots=True)
class ScriptSpan(Span):
    """A place in a text of many lines."""

    def picture(self) -> str:
        """The number and text of the line, with carets beneath this place."""
        start = min(self.start, len(self.source.rstrip()))
        before = self.source.rfind("\n", 0, start) + 1
        line = self.source[before:].partition("\n")[0]
        within = Span(line, start - before, min(self.end - before, len(line)))
        number = self.source.count("\n", 0, before) + 1
        return f" (line {number}){within.picture()}"


@dataclass(frozen=True)
class Script:
    """The statements of a script, each with its whole extent as its span, and its comments."""

    source: str
    statements: tuple[Node, ...]
    comments: tuple[Span, ...]


def parse_script(text: str) -> Script:
    """The syntax of a script. Its line ends and a byte-order mark make no difference."""
    if len(text) > MAX_SCRIPT_LENGTH:
        raise FormulaError(f"the script is longer than {MAX_SCRIPT_LENGTH:,} characters.")
    source = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    tokens = tokenize(source, ScriptSpan)
    parser = _ScriptParser(tokens)
    statements = tuple(map(shallow, parser.statements()))
    if parser.next.kind != "end":
        raise parser.unexpected()
    return Script(source, statements, tuple(each.span for each in tokens if each.kind == "comment"))


class _ScriptParser(Parser):
    advice: Mapping[str, str] = MappingProxyType(
        {"else": "unexpected 'else'. Outside braces, it must be on the line where its 'if' ends."}
    )

    def __init__(self, tokens: list[Token]) -> None:
        super().__init__(tokens)
        # For each level of nesting, the bracket that encloses it.
        self.brackets = [""]

    def open(self) -> Token:
        token = super().open()
        is_bracket = token.kind == "operator" and token.text in ("(", "[", "{")
        self.brackets[self.nesting :] = [
            token.text if is_bracket else self.brackets[self.nesting - 1]
        ]
        return token

    def continues(self) -> bool:
        return not self.next.starts_line or self.brackets[self.nesting] in ("(", "[")

    def statements(self) -> tuple[Node, ...]:
        found: list[Node] = []
        while True:
            while self.at(";"):
                self.advance()
            first = self.next
            if first.kind == "end" or self.at("}"):
                return tuple(found)
            found.append(replace(self.assignment("="), span=self.since(first)))
            if not (self.next.starts_line or self.at(";", "}")):
                raise self.unexpected()

    def whole(self) -> Node:
        # In a call, = names an argument, and has been taken by now.
        return self.assignment("=")

    def assignment(self, *equals: str) -> Node:
        first = self.next
        node = self.expression(0)
        while self.at("->", "->>") and self.continues():
            is_outer = self.advance().text == "->>"
            node = Assign(_target(self.expression(0)), node, is_outer, span=self.since(first))
        if not (self.at("<-", "<<-", ":=", "?", *equals) and self.continues()):
            return node
        operator = self.open().text
        value = self.assignment(*equals)
        self.nesting -= 1
        if operator in (":=", "?"):
            return Call(operator, (Argument(node), Argument(value)), span=self.since(first))
        return Assign(_target(node), value, operator == "<<-", span=self.since(first))

    def primary(self) -> Node:
        first = self.next
        word = first.text if first.kind in ("name", "operator") else ""
        if word in ("break", "next", "_"):
            self.advance()
            return Symbol(word, span=first.span) if word == "_" else Jump(word, span=first.span)
        if word == "{":
            self.open()
            body = self.statements()
            self.close(first, "}")
            return Block(body, span=self.since(first))
        if word not in ("function", "\\", "if", "for", "while", "repeat", "?"):
            node = super().primary()
            if (
                first.constant
                and self.next[:2] == ("name", "i")
                and self.next.span.start == first.span.end
            ):
                self.advance()
                return Call("complex", (Argument(node, "imaginary"),), span=self.since(first))
            return node
        self.open()
        node = self.construct(word)
        self.nesting -= 1
        return replace(node, span=self.since(first))

    def construct(self, word: str) -> Node:
        if word == "repeat":
            return While(None, self.body())
        if word == "?":
            return Call("?", (Argument(self.body()),))
        if not self.at("("):
            raise self.unexpected()
        bracket = self.open()
        if word in ("function", "\\"):
            return Function(tuple(map(_parameter, self.arguments(bracket, ")"))), self.body())
        name = self.name() if word == "for" else ""
        if name:
            if self.next[:2] != ("name", "in"):
                raise self.unexpected()
            self.advance()
        header = self.assignment()
        self.close(bracket, ")")
        body = self.body()
        if word != "if":
            return For(name, header, body) if name else While(header, body)
        is_within = bool(self.brackets[self.nesting])
        if self.next[:2] != ("name", "else") or (self.next.starts_line and not is_within):
            return If(header, body, None)
        self.advance()
        return If(header, body, self.body())

    def body(self) -> Node:
        first = self.next
        return replace(self.whole(), span=self.since(first))

    def suffix(self, target: Node, first: Token) -> Node:
        if self.at("@"):
            self.advance()
            slot = Argument(Symbol(self.name()))
            return Call("@", (Argument(target), slot), span=self.since(first))
        arguments = self.arguments(self.open(), ")")
        if isinstance(name := _target(target), Symbol):
            return Call(name.name, arguments, span=self.since(first))
        return Invoke(target, arguments, span=self.since(first))

    def qualified(self, package: str, name: str, first: Token) -> Node:
        return Qualified(package, name, span=self.since(first))

    def pipe(self, value: Node, call: Node) -> Node:
        match call:
            case Member(target) | Index(target):
                inner = value if target == _PLACEHOLDER else self.pipe(value, target)
                return replace(call, target=inner)
            case Call(_, arguments) | Invoke(_, arguments):
                placed = tuple(
                    replace(each, value=value) if each.value == _PLACEHOLDER else each
                    for each in arguments
                )
                is_placed = any(each.value == _PLACEHOLDER for each in arguments)
                return replace(
                    call, arguments=placed if is_placed else (Argument(value), *arguments)
                )
        return super().pipe(value, call)


def _target(node: Node) -> Node:
    """A string stands for a name where it is assigned to or called."""
    if isinstance(node, Constant) and isinstance(node.value, str) and node.value:
        return Symbol(node.value, span=node.span)
    return node


def _parameter(argument: Argument) -> Argument:
    if argument.name is not None:
        return argument
    if isinstance(argument.value, Symbol):
        return Argument(None, argument.value.name)
    message = "a function's parameter must be a name."
    raise argument.value.error(message) if argument.value else FormulaError(message)
