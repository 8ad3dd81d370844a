import json

import numpy as np
import pandas as pd

from regress import options, show
from regress.printing.layout import column_positions, row_positions
from regress.printing.numbers import NOT_A_NUMBER
from regress.results.labelled import NamedMatrix, NamedVector


def cells(x):
    kind, given = x["kind"], x["cells"]
    if kind == "double":
        return np.array([{"NA": np.nan, "NaN": NOT_A_NUMBER}.get(c) or float(c) for c in given])
    if kind == "integer":
        return pd.array([c and int(c) for c in given], "Int64")
    if kind == "logical":
        return pd.array([c and c == "TRUE" for c in given], "boolean")
    if kind == "complex":
        return np.array([complex(c.replace("i", "j")) if c else np.nan for c in given], complex)
    if kind == "factor":
        return pd.Categorical(given, x["levels"], x.get("ordered", False))
    if kind == "character":
        return pd.array(given, "string")
    numbers = pd.array(given, "Int64")
    if kind == "difftime":
        return pd.to_timedelta(numbers, unit="D")
    if kind == "Date":
        return pd.to_datetime(numbers, unit="D")
    return pd.to_datetime(numbers, unit="s", utc=True).tz_convert(x["zone"])


def build(x):
    if x["kind"] == "NULL":
        return None
    if x["kind"] == "list":
        names = x["names"] or [""] * len(x["parts"])
        return {name or i: build(x["parts"][i - 1]) for i, name in enumerate(names, 1)}
    if x["kind"] == "data.frame":
        columns = {}
        for name, part in zip(x["names"], x["parts"], strict=True):
            if "dim" in part:
                columns[name, "u"], columns[name, "v"] = np.split(cells(part), 2)
            else:
                columns[name, ""] = cells(part)
        return pd.DataFrame(columns).set_axis(x["rows"])
    if "dim" in x:
        (height, width), (rows, names) = x["dim"], x.get("dimnames", (None, None))
        columns = {j: cells(x)[j * height : (j + 1) * height] for j in range(width)}
        matrix = NamedMatrix(columns, range(height)).set_axis(rows or row_positions(height))
        return matrix.set_axis(names or column_positions(width), axis=1)
    return NamedVector(cells(x), x["names"]) if "names" in x else cells(x)


def test_random_values_print_as_in_r(r, capsys):
    ours, theirs = {}, {}
    for name, text in r.texts.items():
        case = json.loads(r.values[name])
        options(width=case["width"])
        given = {key.replace(".", "_"): value for key, value in dict(case["given"]).items()}
        show(build(case["x"]), **given)
        ours[name], theirs[name] = capsys.readouterr().out + "end", text.rstrip("\n")
    assert ours == theirs
