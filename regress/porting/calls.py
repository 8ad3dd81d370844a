"""Calls: of the script's own functions, of those that have a rule, and of the library."""

import re
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING

from regress.language.constructs import Assign, Function, If, Invoke, Qualified
from regress.language.syntax import Argument, Call, Index, Member, Node, Symbol, walk
from regress.language.tokens import string_constant
from regress.porting import (
    arguments,
    functions,
    graphics,
    library,
    lookup,
    python,
    signatures,
    statements,
)
from regress.porting.kinds import FUNCTION, UNKNOWN, Kind, Shape, UserFunction
from regress.porting.python import Code, UnportableError
from regress.porting.registry import CALLERS, RULES, match_names
from regress.porting.variables import own_nodes, usable

if TYPE_CHECKING:
    from regress.porting.translator import Translator

# Packages whose functions regress has under their names, if it has them at all.
_PACKAGES = frozenset(
    """base stats utils graphics grDevices splines methods MASS faraway car lmtest sandwich leaps
    emmeans broom knitr infer parsnip rsample yardstick recipes workflows tune boot nlme lme4
    quantreg pls glmnet lars ellipse dplyr tidyr tibble readr readxl haven forcats purrr stringr
    magrittr ggplot2 gridExtra cowplot modelr pacman modelsummary""".split()  # noqa: SIM905
)
_GENERICS = ("predict", "summary", "print", "plot", "coef", "residuals", "anova", "confint")
_NEVER = {
    "installs": "install.packages update.packages remove.packages install_github install_version",
    "downloads": "download.file url curl_download",
    "deletes": "unlink file.remove",
    "runs a shell": "system system2 shell shell.exec pipe",
    "runs R code that cannot be seen here": "source eval evalq parse sys.source",
}
_RANDOM = re.compile(
    r"r(norm|unif|binom|exp|t|f|chisq|pois|gamma|beta|cauchy|logis|lnorm|geom|weibull|mvnorm)"
    r"|set\.seed|RNG.*|mvrnorm|sample.*|jitter|simulate|generate|boot|Boot|cv\..*|train|create(Folds|DataPartition)"
    r"|randomForest|gbm|kmeans|knn|initial_split|vfold_cv|slice_sample|(geom|position)_jitter|qqPlot|ltsreg|lqs|cov\.rob"
)
_SHOWING = re.compile(
    r"print|cat|message|.*[pP]lot.*|lines|points|text|legend|title|axis|hist|par|abline"
)


def call(t: "Translator", node: Call) -> Code:
    """A call of a function by its name."""
    name = node.function
    if node.package is None and (caller := CALLERS.get((t.kind_of(name) or UNKNOWN).cls)):
        return caller(t, node)
    if node.package is None and is_own_function(t, name):
        check_needs(t, name)
        return _own_call(t, lookup.look_up(t, name, []), node)
    if method := _own_method(t, node):
        return t.value(method)
    for deed, names in _NEVER.items():
        if name in names.split():
            raise UnportableError(f"{name}() {deed}, and is never ported")
    return graphics.plot(t, node) if name in graphics.PLOTS else known_call(t, node)


def known_call(t: "Translator", node: Call) -> Code:
    """A call of one of R's functions, by its rule or from the library."""
    name = node.function
    if node.package is None or node.package in _PACKAGES:
        for rule in RULES.get(name, ()):
            if (code := rule(t, node)) is not None:
                return code
        if name in statements.STATEMENT_RULES:
            return statements.as_value(t, node)
        if function := library.find(name):
            return arguments.library_call(t, function, node)
    raise UnportableError(f"regress has no {f'{node.package}::' if node.package else ''}{name}()")


def _own_method(t: "Translator", node: Call) -> Node | None:
    """The call as R dispatches it, if the script has a method such as ``predict.regsubsets``."""
    first = node.arguments[0].value if node.arguments else None
    if node.function not in _GENERICS or node.package or first is None:
        return None
    prefix = node.function + "."
    for name in (n for n in t.scopes[0].definitions if n.startswith(prefix) and t.kind_of(n)):
        cls = name.removeprefix(prefix)
        maker = library.find(cls)
        if maker is None or not isinstance(maker.returned, type):
            continue
        with t.nested():
            kind = t.value(first).kind
        own = replace(node, function=name)
        if kind.cls is maker.returned:
            return own
        if kind.cls is None and kind.shape in (Shape.UNKNOWN, Shape.RESULT):
            if may_draw(t, first):
                raise UnportableError(f"whether {name}() serves this call is known only as it runs")
            test = Call("inherits", (Argument(first), Argument(string_constant(cls))), "base")
            return If(test, own, replace(node, package="stats"), span=node.span)
    return None


def is_known(name: str) -> bool:
    """Whether R's function of this name can be ported."""
    return name in RULES or name in statements.STATEMENT_RULES or library.find(name) is not None


def is_own_function(t: "Translator", name: str) -> bool:
    """Whether a call reaches the script's variable. R passes over one that is no function."""
    kind = t.kind_of(name)
    if kind is None:
        return False
    if kind.shape is Shape.FUNCTION or any(name in scope.definitions for scope in t.scopes):
        return kind.shape in (Shape.FUNCTION, Shape.UNKNOWN, Shape.UNPORTED)
    return kind.shape in (Shape.UNKNOWN, Shape.UNPORTED, Shape.RESULT) and not is_known(name)


def check_needs(t: "Translator", name: str) -> None:
    """Refuse the use of a function that reads a variable which was not ported."""
    seen, pending = {name}, [(name, t.kind_of(name))]
    while pending:
        each, kind = pending.pop()
        details = kind and usable(each, kind).function
        for need in sorted(details.needs - seen - t.sound) if details else ():
            seen.add(need)
            pending.append((need, t.scopes[0].kinds.get(need)))
    t.sound |= seen
    t.scopes[-1].needs.add(name)


def invoke(t: "Translator", node: Invoke) -> Code:
    """A call of a function that an expression gives."""
    match node.function:
        case Member(Symbol(owner) | Qualified(_, owner), name) if f"{owner}${name}" in RULES:
            return call(t, Call(f"{owner}${name}", node.arguments, span=node.span))
    return _own_call(t, t.value(node.function), Call("the function", node.arguments))


def _own_call(t: "Translator", function: Code, node: Call) -> Code:
    details = function.kind.function
    given = [each for each in node.arguments if each.value is not None]
    if len(given) < len(node.arguments):
        raise UnportableError("an argument is left empty")
    places = own_places(details, given) if details else [None] * len(given)
    names = [str(each.name) for each in details.definition.parameters] if details else []
    order = list(takewhile(lambda name: name != "...", names))
    made, kinds = [], dict[str | None, Kind]()
    for argument, place in zip(given, places, strict=True):
        value, label = argument.value, argument.name
        code = t.value(value) if value and value != signatures.DOTS else None
        tree, kinds[place] = code.tree if code else None, code.kind if code else UNKNOWN
        keyword = python.variable(place).id if place else label and signatures.python_name(label)
        position = order.index(place) if place in order else None
        made.append(signatures.Placed(tree, keyword, position, label is not None))
    call = signatures.arranged(function.tree, made)
    if details is None:
        return Code(call)
    t.parameters.observe(details.definition, kinds if all(each.tree for each in made) else None)
    return Code(call, details.result or UNKNOWN, details.is_visible, details.hides_null)


def own_places(details: UserFunction, given: list[Argument]) -> list[str | None]:
    """The parameter of a script's function that each argument goes to."""
    parameters = [str(each.name) for each in details.definition.parameters]
    places = match_names(parameters, [each.name for each in given])
    if None in places and "..." not in parameters:
        raise UnportableError("the function is given an argument that it does not have")
    return [
        None if each.value == signatures.DOTS else place
        for each, place in zip(given, places, strict=True)
    ]


def library_value(t: "Translator", name: str, package: str | None = None) -> Code | None:
    """A function that is named and not called, as in ``sapply(d, mean)``."""
    if package is not None and package not in _PACKAGES:
        return None
    if name in ("+", "-", "*", "/", "^"):  # Those that take a function take these as text.
        return Code(python.constant(name), FUNCTION)
    if name in library.MATHS:
        return Code(python.numpy(library.MATHS[name]), FUNCTION)
    if function := library.find(name):
        if t.is_literal:
            t.quoted[python.imported(function.name).id] = name
        return Code(python.imported(function.name), FUNCTION)
    if name in RULES:
        body = Call(name, (Argument(Symbol("x")),), package or "base")
        return functions.anonymous(t, Function((Argument(None, "x"),), body))
    return None


def function_value(t: "Translator", node: Node) -> Code:
    """An argument that must be a function, where R passes over a variable that is none."""
    if isinstance(node, Function):
        return functions.anonymous(t, node)
    name = node.name if isinstance(node, Symbol) else getattr(node, "value", None)
    if isinstance(name, str) and is_own_function(t, name):
        check_needs(t, name)
        if t.is_literal:
            t.quoted[python.variable(name).id] = name
        return lookup.look_up(t, name, [])
    if name in ("[", "[["):
        x, i = Argument(None, "x"), Argument(None, "i")
        part = Index(Symbol("x"), (Argument(Symbol("i")),), name == "[[")
        return functions.anonymous(t, Function((x, i), part, span=node.span))
    if isinstance(name, str) and not name[:1].isalpha():
        return Code(python.constant(name), FUNCTION)
    code = library_value(t, name) if isinstance(name, str) else t.value(node)
    if code is None:
        raise UnportableError(f"regress has no {name}()")
    return code


def may_draw(t: "Translator", node: Node) -> bool:
    """Whether running `node` may take random numbers."""
    seen, pending = set(), [node]
    while pending:
        for each in walk(pending.pop()):
            name = each.function if isinstance(each, Call) else getattr(each, "name", "")
            if isinstance(each, Call) and _RANDOM.fullmatch(name):
                return True
            if name not in seen and name in t.scopes[0].definitions:
                seen.add(name)
                pending.append(t.scopes[0].definitions[name])
    return False


def assigned_by_calls(t: "Translator", node: Node) -> set[str]:
    """The variables that the script's functions might have set, had `node` run."""
    is_calling = any(
        isinstance(each, Call) and each.function in t.scopes[0].definitions
        for each in own_nodes(node)
    )
    return t.volatile if is_calling else set()


def only_shows(t: "Translator", node: Node) -> bool:
    """Whether `node` is a call that draws or prints, and changes nothing else."""
    return (
        isinstance(node, Call)
        and _SHOWING.fullmatch(node.function) is not None
        and t.kind_of(node.function) is None
        and not any(isinstance(each, Assign) for each in own_nodes(node))
        and not statements.has_jump(node)
        and not may_draw(t, node)
    )
