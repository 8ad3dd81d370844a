"""``cbind`` and its kin as Python calls them: a bare argument is labelled as it was written."""

import dis
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, ParamSpec

import pandas as pd

from regress.base.elements import is_frame
from regress.base.registry import WrittenAs
from regress.base.tabular import binding, frames
from regress.errors import calling_frame
from regress.language.scope import ArgumentText
from regress.language.syntax import Symbol

Parameters = ParamSpec("Parameters")
# The frames of `labelled` and of the check of keywords, and then the caller's.
_DIRECT = 3
_UNPACKING_CALL = dis.opmap["CALL_FUNCTION_EX"]


def _labelling(
    function: Callable[Parameters, Any], most: int | None = None
) -> Callable[Parameters, Any]:
    @wraps(function)
    def labelled(*parts: Any, **named: Any) -> Any:
        frame, level = calling_frame()
        # Values handed on from a list, as in rbind(*rows), were never written.
        if level > _DIRECT or frame.f_code.co_code[frame.f_lasti] == _UNPACKING_CALL:
            return function(*parts, **named)
        tagged = [_part(function, *each) for each in enumerate(parts[:most])]
        return function(*tagged, *parts[len(tagged) :], **named)

    return labelled


def _part(function: Callable[..., Any], place: int, x: Any) -> Any:
    if x is None or isinstance(x, Mapping) or is_frame(x):
        return x
    # Without source text, a variable that happens to hold an equal number is no evidence.
    text = ArgumentText(function, place, object() if pd.api.types.is_scalar(x) else x)
    if not text.is_found:
        return x
    tag = WrittenAs(text.node.name if isinstance(text.node, Symbol) else str(text))
    tag.is_symbol = isinstance(text.node, Symbol)
    return {tag: x}


cbind = _labelling(binding.cbind)
rbind = _labelling(binding.rbind)
data_frame = _labelling(frames.data_frame)
as_data_frame = _labelling(frames.as_data_frame, most=1)
