"""Which of the caller's variables a copy of a model takes along."""

import pickle
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from regress.language.syntax import Argument, Call, Constant, Index, Member, Node, Symbol


def can_pickle(thing: object) -> bool:
    """A lambda or a local function cannot be stored; predict then says that it is not found."""
    try:
        pickle.dumps(thing)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True


def parts_read(variables: Mapping[str, Any], nodes: Iterable[Node]) -> dict[str, Any]:
    """The variables that these nodes name. Of a frame or dict read as ``d$x``, just those parts."""
    uses, members = Counter[str](), defaultdict[str, list[str]](list)
    for node in nodes:
        match node:
            case Symbol(name) | Call(name):
                uses[name] += 1
            case (
                Member(Symbol(name), key)
                | Index(Symbol(name), (Argument(Constant(str(key))),))
                | Index(Symbol(name), (Argument(None), Argument(Constant(str(key)))))
            ):
                members[name].append(key)
    read = {name: variables[name] for name in uses if name in variables}
    for name, keys in members.items():
        if len(keys) == uses[name] and isinstance(read.get(name), pd.DataFrame | dict):
            read[name] = _only(read[name], keys)
    return read


def _only(whole: Any, keys: list[str]) -> Any:
    prefixes = tuple(key for key in keys if key not in whole)
    wanted = [key for key in whole if key in keys or str(key).startswith(prefixes)]
    return {key: whole[key] for key in wanted} if isinstance(whole, dict) else whole[wanted]
