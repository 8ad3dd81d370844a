"""R scripts to Python.

`script` takes the statements in turn, and `translator` hands each expression to the module for its
syntax. The modules imported below enter rules for particular functions in `registry`.
"""

from regress.porting import (  # noqa: F401
    console,
    control,
    evaluation,
    ggplot,
    idioms,
    labelling,
    models,
    readers,
    tidyverse,
)
from regress.porting.script import Port, port

__all__ = ["Port", "port"]
