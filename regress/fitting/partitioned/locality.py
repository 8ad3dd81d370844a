"""Which expressions can be evaluated a partition at a time, and what must be learned first."""

from collections.abc import Callable, Collection

from regress.base.operators import ROW_BY_ROW
from regress.base.registry import Reach
from regress.base.values import Value, array_of
from regress.errors import FormulaError
from regress.language.deparser import deparse
from regress.language.evaluator import find_function
from regress.language.syntax import Call, Chain, Group, Node, Symbol, Unary, children, symbols


def whole_column_error(node: Node, why: str = "needs the whole column at once") -> FormulaError:
    """The refusal of a term that partitions cannot compute."""
    return node.error(
        f"{deparse(node)} {why}, so it cannot be used with Dask data. "
        "Compute it as a column of the frame first."
    )


class Locality:
    """Checks expressions, and gathers the calls in them that learn from whole columns.

    `rounds[k]` holds the calls that can be learned once those of earlier rounds are known.
    """

    def __init__(self, columns: Collection[str], constant: Callable[[Node], Value]) -> None:
        self.columns = columns
        self.constant = constant
        self.rounds: list[dict[str, Call]] = []

    def check(self, node: Node) -> None:
        """Refuse `node` unless each row of its value follows from that row and what is learned."""
        if not self._goes_by_row(node):
            raise whole_column_error(node, "does not come from the frame's rows")
        self._by_row(node)

    def _uses_data(self, node: Node) -> bool:
        return any(name in self.columns for name in symbols(node))

    def _goes_by_row(self, node: Node) -> bool:
        """Whether `node` uses a column other than through a summary."""
        if isinstance(node, Call):
            function = find_function(node.function)
            if function and function.reach is Reach.SUMMARY:
                return False
        if isinstance(node, Symbol):
            return node.name in self.columns
        return any(map(self._goes_by_row, children(node)))

    def _by_row(self, node: Node) -> int:
        """Check an operand that is matched to rows; return how many rounds it needs."""
        if not self._uses_data(node):
            self._setting(node)
            if array_of(self.constant(node)).size != 1:
                raise whole_column_error(node, "is a vector from outside the frame")
            return 0
        match node:
            case Symbol():
                return 0
            case Group(inner) | Unary(_, inner):
                return self._by_row(inner)
            case Chain(operands, operators) if set(operators) <= ROW_BY_ROW:
                return max(map(self._by_row, operands))
            case Chain((left, right), ("%in%",)):
                return max(self._by_row(left), self._setting(right))
            case Call():
                return self._call(node)
        raise whole_column_error(node)

    def _setting(self, node: Node) -> int:
        """Check an argument that is the same for all rows."""
        if self._goes_by_row(node):
            raise whole_column_error(node)
        if isinstance(node, Call):
            function = find_function(node.function)
            if function and function.reach is Reach.SUMMARY and self._uses_data(node):
                return self._call(node)
            if function and function.is_random:
                raise whole_column_error(node, "would be drawn afresh in each partition")
        return max(map(self._setting, children(node)), default=0)

    def _call(self, node: Call) -> int:
        function = find_function(node.function)
        if function is None:
            raise whole_column_error(node, "is not a function known to work row by row")
        if function.reach is Reach.COLUMN:
            raise whole_column_error(node)
        by_row, settings = split_arguments(node)
        depth = max([0, *map(self._by_row, by_row), *map(self._setting, settings)])
        if function.reach not in (Reach.LEARNED, Reach.SUMMARY):
            return depth
        self.rounds += [{} for _ in range(depth + 1 - len(self.rounds))]
        self.rounds[depth][deparse(node)] = node
        return depth + 1


def split_arguments(call: Call) -> tuple[list[Node], list[Node]]:
    """The arguments of a known function that are data, and those that are settings."""
    function = find_function(call.function)
    assert function is not None
    dots, named = function.match(call.function, call.arguments)
    if function.has_dots:
        data = dots
    elif function.reach is Reach.ROW:
        data = list(named.values())
    else:
        data = [named[function.required[0]]]
    settings = [each for each in named.values() if not any(each is other for other in data)]
    return [each.value for each in data if each.value], [
        each.value for each in settings if each.value
    ]
