"""Runs the R lines that a fixture recorded as the Python lines that a user would write for them."""

import contextlib
import io
import re
import warnings

import numpy as np
import pytest

import regress
from regress.results import matching

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|\b(\d+):(\d+)\b|\$([\w.]+)|(?<![\w.])([A-Za-z][\w.]*)(\()?')
_WORDS = {"TRUE": "True", "FALSE": "False", "NULL": "None", "NA": "np.nan", "Inf": "np.inf"}


def _python_token(found):
    first, last, member, word, parenthesis = found.groups()
    if first:
        return f"np.arange({first}, {int(last) + 1})"
    if member:
        return f'["{member}"]'
    if not word:
        return found[0]
    name = _WORDS.get(word, word.replace(".", "_"))
    is_taken = (parenthesis and hasattr(regress, f"{name}_")) or name == "from"
    return name + "_" * is_taken + (parenthesis or "")


def _as_list(*parts, **named):
    return named or list(parts)


@pytest.fixture(autouse=True)
def _own_row_names(monkeypatch):
    """Frames with the row names a, b must not make other tests' Series count as their columns."""
    monkeypatch.setattr(matching, "_row_names", matching._row_names.copy())


@pytest.fixture
def differences(r):
    """The recorded lines for which Python prints other text than R, with both texts."""
    names = {name: getattr(regress, name) for name in regress.__all__}
    names.update(
        np=np, list=_as_list, load_data=regress.data, whole=regress.data, time=regress.time
    )
    wrong = []
    for line, expected in r.texts.items():
        setters = re.sub(r"`(\w+)<-`", r"set_\1", line)
        target, _, code = _TOKEN.sub(_python_token, setters).rpartition(" <- ")
        with contextlib.redirect_stdout(io.StringIO()) as out, warnings.catch_warnings():
            warnings.simplefilter("ignore", regress.RegressWarning)
            try:
                result = eval(code, names)
                if target:
                    names[target] = result
                elif not out.getvalue() and "set_seed" not in code:
                    regress.show(result)
            except Exception as error:
                print(repr(error))
        if out.getvalue().rstrip("\n") != expected.rstrip("\n"):
            wrong.append(f"> {line}\n{out.getvalue().rstrip()}\n--- R:\n{expected}")
    assert r.texts
    return "\n".join(wrong)
