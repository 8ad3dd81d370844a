import hashlib

import numpy as np
import pandas as pd
import pytest

from regress import RegressError, data, datasets


def text_bytes(values):
    return "".join(f"{'<NA>' if pd.isna(value) else value}\n" for value in values).encode()


def column_bytes(column):
    if isinstance(column.dtype, pd.CategoricalDtype):
        head = ["ordered" if column.cat.ordered else "factor", *column.cat.categories]
        column = (column.cat.codes.astype(float) + 1).where(column.notna())
    elif column.dtype.kind == "M":
        head, column = ["Date"], (column - pd.Timestamp(0)).dt.days
    elif column.dtype.kind == "O":
        return text_bytes(["character", *column])
    else:
        head = [{"int64": "integer", "float64": "double", "bool": "logical"}[column.dtype.name]]
    return text_bytes(head) + np.nan_to_num(column.to_numpy("<f8"), nan=-np.inf).tobytes()


def fingerprint(frame):
    parts = [text_bytes([*frame.columns, *frame.index])]
    parts += [column_bytes(column) for _, column in frame.items()]
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


def test_every_set_equals_rs_to_the_bit(r):
    found = {
        f"{entry.package}::{entry.name}": fingerprint(data(entry.name, entry.package))
        for entry in datasets().itertuples()
    }
    assert found == r.values


def test_row_numbers_are_integers_and_row_names_text():
    pd.testing.assert_index_equal(data("cars").index, pd.RangeIndex(1, 51), exact=True)
    pd.testing.assert_index_equal(data("teengamb").index, pd.RangeIndex(1, 48), exact=True)
    assert 60610 in data("chredlin").index
    assert "Alabama" in data("state.x77").index


def test_namesakes_are_found_in_the_documented_order():
    assert "body_mass_g" in data("penguins")
    assert "body_mass" in data("penguins", package="datasets")
    order = ["palmerpenguins", "datasets", "faraway", "MASS", "ISLR2", "carData", "infer"]
    assert datasets()["package"].unique().tolist() == order


def test_each_call_gives_a_fresh_frame():
    first = data("cars")
    first.loc[1, "speed"] = -1
    assert data("cars").loc[1, "speed"] > 0


def test_every_set_has_a_title_and_a_licence():
    assert (datasets() != "").all(axis=None)


@pytest.mark.parametrize(
    ("name", "package", "message"),
    [
        ("galla", None, "Did you mean 'gala'"),
        ("toothgrowth", None, "Did you mean 'ToothGrowth'"),
        ("gala", "farway", "Did you mean 'faraway'"),
        ("gala", "MASS", "It is in 'faraway'"),
        ("../catalogue", None, "not found"),
        (3, None, "must be text"),
    ],
)
def test_unknown_names(name, package, message):
    with pytest.raises(RegressError, match=message):
        data(name, package)
