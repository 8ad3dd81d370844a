"""Statements to the text of a Python file, which ruff lays out."""

import ast
import re
import subprocess
import sys
from collections.abc import Iterable

from regress.errors import RegressError
from regress.porting.python import TRAILING


def unparsed(statements: Iterable[ast.stmt]) -> str:
    """The statements as text, with their comments in place."""
    # Each on its own, since Python's writer drops an empty line at the start.
    text = "\n".join(map(ast.unparse, statements))
    return re.sub(rf"\s*\n\s*{TRAILING}", "  ", text).replace(TRAILING, "")


def formatted(text: str) -> str:
    """The text in ruff's default style."""
    # With -P, a ruff.py beside the script is not taken for the formatter.
    command = [sys.executable, "-P", "-m", "ruff", "format", "--isolated", "--no-cache", "-"]
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise RegressError(f"ruff could not lay the port out: {done.stderr.strip()}")
    return done.stdout
