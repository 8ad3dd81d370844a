"""R source text to a syntax tree, by precedence climbing.

This is the part of R that formulas take. `scripts` extends it to the whole language.
"""

# ruff: noqa: D102

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from regress.errors import FormulaError
from regress.language.syntax import (
    KEYWORDS,
    PRECEDENCE,
    UNARY_PRECEDENCE,
    Argument,
    Call,
    Chain,
    Group,
    Index,
    Member,
    Node,
    Span,
    Symbol,
    Unary,
    children,
    precedence,
)
from regress.language.tokens import Token, tokenize
from regress.settings import settings

MAX_NESTING = 100
MAX_LENGTH = 500_000
# Operators between the brackets add levels to the tree, and every level takes Python stack.
_MAX_HEIGHT = 3 * MAX_NESTING + 10

_TOO_DEEP = f"the expression is nested more than {MAX_NESTING} deep."
_ADVICE = {
    "=": "unexpected '='. A formula is written with ~, and a comparison with ==.",
    "<-": "assignment is not supported. To compare with a negative number write '< -'.",
    "if": "'if' is not supported; write ifelse(test, yes, no).",
    "function": "define the function in Python and call it by name.",
    "and": "unexpected 'and'; R writes &.",
    "or": "unexpected 'or'; R writes |.",
    "in": "unexpected 'in'; R writes x %in% c(1, 2).",
    "/": "unexpected '/'. Whole-number division is %/% in R.",
    "[": "unexpected '['. A vector is written c(1, 2) in R.",
    "_": "a name that starts with _ needs backticks.",
    **dict.fromkeys("{}", "braces are not supported; for arithmetic write I(...)."),
}


def parse(source: str) -> Node:
    """The syntax tree of one R expression."""
    return _parse(source, settings.scipen)


@lru_cache(maxsize=256)
def _parse(source: str, _scipen: int) -> Node:
    """`_scipen` is part of the key, since it decides how numbers are written."""
    if len(source) > MAX_LENGTH:
        raise FormulaError(f"the expression is longer than {MAX_LENGTH:,} characters.")
    parser = Parser(tokenize(source))
    tree = parser.expression(0)
    if parser.next.kind != "end":
        raise parser.unexpected()
    return shallow(tree)


def shallow(tree: Node) -> Node:
    """`tree`, unless it is too deep to be walked by recursion."""
    level = [tree]
    for _ in range(_MAX_HEIGHT):
        level = [child for node in level for child in children(node)]
        if not level:
            return tree
    raise level[0].error(_TOO_DEEP)


class Parser:
    """Reads one expression from a list of tokens."""

    advice: Mapping[str, str] = _ADVICE

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = [token for token in tokens if token.kind != "comment"]
        self.position = 0
        self.nesting = 0
        self.height = 0

    @property
    def next(self) -> Token:
        return self.tokens[self.position]

    def advance(self) -> Token:
        self.position += 1
        return self.tokens[self.position - 1]

    def at(self, *operators: str) -> bool:
        return self.next.kind == "operator" and self.next.text in operators

    def since(self, first: Token) -> Span:
        end = self.tokens[self.position - 1].span.end
        return type(first.span)(first.span.source, first.span.start, end)

    def unexpected(self) -> FormulaError:
        token = self.next
        if token.kind == "end":
            message = "the expression ends too soon."
        elif token.text in self.advice and token.kind != "quoted":
            message = self.advice[token.text]
        elif self.position and self.tokens[self.position - 1][:2] == ("name", "not"):
            message = "'not' is written ! in R."
        elif token.kind == "operator":
            message = f"unexpected {token.text!r}."
        else:
            message = (
                f"unexpected {token.text!r}. Is an operator missing? "
                "A name with blanks or symbols, or one of R's keywords, goes in `backticks`."
            )
        return FormulaError(message + token.span.picture())

    def binary_level(self) -> int:
        """The precedence of the next token, or -1 if it is no binary operator."""
        token = self.next
        is_binary = token.kind == "operator" and (token.text in PRECEDENCE or token.text[0] == "%")
        return precedence(token.text) if is_binary and self.continues() else -1

    def continues(self) -> bool:
        """Whether the next token can belong to the expression before it."""
        return True

    def whole(self) -> Node:
        """What may stand between parentheses or commas."""
        return self.expression(0)

    def expression(self, lowest: int) -> Node:
        """An expression whose operators all bind at least as tightly as `lowest`."""
        self.height += 1
        if self.height > _MAX_HEIGHT:
            raise FormulaError(_TOO_DEEP + self.next.span.picture())
        first = self.next
        node = self.operand()
        while (level := self.binary_level()) >= lowest:
            operands, operators = [node], list[str]()
            while self.binary_level() == level:
                if operators and level == PRECEDENCE["<"]:
                    advice = "comparisons cannot be chained; write a < x & x < b."
                    raise FormulaError(advice + self.next.span.picture())
                operator = self.advance().text
                # Only the power groups from the right.
                right = self.expression(level if operator == "^" else level + 1)
                if operator == "|>":
                    operands, operators = [self.pipe(_chain(operands, operators, None), right)], []
                else:
                    operands.append(right)
                    operators.append(operator)
            node = _chain(operands, operators, self.since(first))
        self.height -= 1
        return node

    def operand(self) -> Node:
        first = self.next
        if self.at(*UNARY_PRECEDENCE):
            self.open()
            operand = self.expression(UNARY_PRECEDENCE[first.text] + 1)
            self.nesting -= 1
            return Unary(first.text, operand, span=self.since(first))
        node = self.primary()
        while self.at("[", "$", "@", "(") and self.continues():
            if self.at("["):
                node = self.index(node, first)
            else:
                node = self.member(node, first) if self.at("$") else self.suffix(node, first)
        return node

    def primary(self) -> Node:
        first = self.next
        if self.at("("):
            self.open()
            inner = self.whole()
            self.close(first, ")")
            return Group(inner, span=self.since(first))
        if first.constant is not None:
            self.advance()
            return first.constant
        return self.name_or_call()

    def suffix(self, _target: Node, _first: Token) -> Node:
        """A call of something other than a name, or ``@``."""
        if self.at("@"):
            raise self.unexpected()
        advice = "only a function's name can be called; a product is written with *."
        raise FormulaError(advice + self.next.span.picture())

    def qualified(self, _package: str, _name: str, _first: Token) -> Node:
        """``package::name`` that is not called."""
        raise self.unexpected()

    def pipe(self, value: Node, call: Node) -> Node:
        if not isinstance(call, Call):
            raise call.error("the right side of |> must be a call.")
        return replace(call, arguments=(Argument(value), *call.arguments))

    def name(self) -> str:
        token = self.next
        if token.kind != "quoted" and (token.kind != "name" or token.text in KEYWORDS):
            raise self.unexpected()
        return self.advance().text

    def name_or_call(self) -> Node:
        first, name, package = self.next, self.name(), None
        if self.at("::", ":::"):
            self.advance()
            package, name = name, self.name()
        if not (self.at("(") and self.continues()):
            return (
                self.qualified(package, name, first) if package else Symbol(name, span=first.span)
            )
        arguments = self.arguments(self.open(), ")")
        return Call(name, arguments, package, span=self.since(first))

    def member(self, target: Node, first: Token) -> Node:
        self.advance()
        name = self.string() or self.name()
        return Member(target, name, span=self.since(first))

    def string(self) -> str | None:
        """A string that stands for a name, if one comes next."""
        constant = self.next.constant
        if constant is None or not isinstance(constant.value, str) or not constant.value:
            return None
        self.advance()
        return constant.value

    def index(self, target: Node, first: Token) -> Node:
        bracket = self.open()
        double = self.at("[")
        if double:
            arguments = self.arguments(self.open(), "]")
            self.close(bracket, "]")
        else:
            arguments = self.arguments(bracket, "]")
        return Index(target, arguments, double, span=self.since(first))

    def arguments(self, opening: Token, closing: str) -> tuple[Argument, ...]:
        arguments: list[Argument] = []
        while self.at(",") if arguments else not self.at(closing):
            if arguments:
                self.advance()
            name = None
            is_word = self.next.kind not in ("end", "operator")
            if is_word and self.tokens[self.position + 1][:2] == ("operator", "="):
                name = self.string() or self.name()
                self.advance()
            arguments.append(Argument(None if self.at(",", closing) else self.whole(), name))
        self.close(opening, closing)
        return tuple(arguments)

    def open(self) -> Token:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise FormulaError(_TOO_DEEP + self.next.span.picture())
        return self.advance()

    def close(self, opening: Token, closing: str) -> None:
        if self.next.kind == "end":
            raise FormulaError(f"this {opening.text!r} is never closed." + opening.span.picture())
        if self.next.starts_line and self.next.kind != "operator":
            advice = f"unexpected {self.next.text!r}. Does the line before lack {closing!r} or ','?"
            raise FormulaError(advice + self.next.span.picture())
        if not self.at(closing):
            raise self.unexpected()
        self.nesting -= 1
        self.advance()


def _chain(operands: list[Node], operators: list[str], span: Span | None) -> Node:
    return Chain(tuple(operands), tuple(operators), span=span) if operators else operands[0]
