"""Print the benchmarks as one table. Peers that are not installed are left out."""

import argparse
from importlib import import_module

from tabulate import tabulate

DEFAULT = (
    "fitting",
    "generalized",
    "mixed",
    "resampling",
    "bootstrap",
    "selection",
    "shrinkage",
    "follow_up",
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument(
        "names", nargs="*", help=f"of {', '.join(DEFAULT)} (the default) and cluster"
    )
    names = parser.parse_args().names or DEFAULT
    rows = [row for name in names for row in import_module(f"benchmarks.{name}").measure()]
    print(tabulate(rows, ("work", "against", "result", "target"), "github"))
