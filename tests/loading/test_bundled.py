import hashlib
import pickle
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from regress import RegressError, data, datasets, lm
from regress.loading.catalogue import SETS, entries, find, loaded_by
from regress.results.arrays import NamedArray
from regress.results.display import console_text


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
        head = [{"i": "integer", "f": "double", "b": "logical"}[column.dtype.kind]]
    return text_bytes(head) + column.to_numpy("<f8", na_value=-np.inf).tobytes()


def set_bytes(x, kind):
    if kind == "frame":
        return text_bytes([*x.columns, *x.index]) + b"".join(column_bytes(x[name]) for name in x)
    if kind == "list":
        return text_bytes(x) + b"".join(set_bytes(part, "vector") for part in x.values())
    labels = [
        label for axis in NamedArray.of(x).dimnames[kind in ("ts", "mts") :] for label in axis or ()
    ]
    values = x if kind == "factor" else np.asarray(x).ravel(order="F")
    return text_bytes([len(x), *labels]) + column_bytes(pd.Series(values))


def fingerprint(entry):
    return hashlib.sha256(set_bytes(data(entry.name, entry.package), entry.kind)).hexdigest()[:16]


def test_every_set_equals_rs_to_the_bit(r):
    found = {f"{entry.package}::{entry.name}": fingerprint(entry) for entry in entries()}
    assert found == r.values


@pytest.mark.parametrize(
    "name",
    [
        *("state.x77", "state.abb", "state.region", "state.center", "precip", "stack.x", "rivers"),
        *("VADeaths", "HairEyeColor", "occupationalStatus", "Nile", "AirPassengers", "presidents"),
        *("uspop", "austres", "freeny.y", "BJsales.lead"),
    ],
)
def test_what_is_not_a_frame_prints_as_in_r(r, name):
    r.assert_prints(name, console_text(data(name)))


def test_a_time_series_stays_one_until_observations_are_picked(r):
    gas, Nile, stocks = np.log(data("UKgas")), data("Nile"), data("EuStockMarkets")
    r.assert_prints("arithmetic", gas - gas.mean())
    r.assert_prints("part of a year", data("AirPassengers").loc[3:7])
    r.assert_prints("picked", Nile[Nile > 1200])
    r.assert_prints("time", data("uspop").time())
    r.assert_prints("daily rows", stocks.tail(3))
    r.assert_prints("daily column", stocks["DAX"].head(3))
    r.assert_prints("monthly rows", data("Seatbelts").head(2))
    r.assert_prints("yearly rows", data("ChickEgg").head(2))
    r.assert_prints("fit", lm("Nile ~ 1"))
    assert repr(pickle.loads(pickle.dumps(gas))) == repr(gas)
    with pytest.raises(RegressError, match="lost their numbers"):
        Nile.reset_index(drop=True).iloc[5:].time()


def test_a_name_for_several_objects_gives_them_all():
    state = data("state")
    assert list(state) == [entry.name for entry in loaded_by("state")]
    assert state["state.x77"].index.tolist() == state["state.name"].tolist()
    assert list(data("stackloss")) == ["Air.Flow", "Water.Temp", "Acid.Conc.", "stack.loss"]


def test_the_catalogue_describes_a_set_without_loading_it():
    assert [entry.package for entry in find("Boston")] == ["MASS", "ISLR2"]
    (tooth,), (abbreviations,) = find("ToothGrowth"), find("state.abb")
    assert tooth.columns == {"len": "numeric", "supp": "factor", "dose": "numeric"}
    assert tooth.shape == data("ToothGrowth").shape
    assert (abbreviations.type, abbreviations.named) == ("character", False)


def test_the_sets_stay_under_four_megabytes():
    assert sum(path.stat().st_size for path in SETS.rglob("*.*")) < 4_000_000


def test_row_numbers_are_integers_and_row_names_text():
    pd.testing.assert_index_equal(data("cars").index, pd.RangeIndex(1, 51), exact=True)
    pd.testing.assert_index_equal(data("teengamb").index, pd.RangeIndex(1, 48), exact=True)
    assert 60610 in data("chredlin").index
    assert "Alabama" in data("state.x77").index


def test_namesakes_are_found_in_the_documented_order():
    assert "body_mass_g" in data("penguins")
    assert "body_mass" in data("penguins", package="datasets")
    order = ["palmerpenguins", "datasets", "faraway", "MASS", "ISLR2", "carData", "infer"]
    assert datasets()["package"].unique().tolist()[:7] == order


def test_integers_that_are_held_as_doubles_are_noted():
    assert data("airquality").attrs == {"integer_columns": ["Ozone", "Solar.R"]}
    assert data("cars").attrs == {}


def test_each_call_gives_a_fresh_frame():
    first = data("cars")
    first.loc[1, "speed"] = -1
    assert data("cars").loc[1, "speed"] > 0


def test_every_set_has_a_title_and_a_licence():
    assert (datasets() != "").all(axis=None)


def test_every_package_is_credited():
    page = (Path(__file__).parents[2] / "LICENSES" / "DATA.md").read_text("utf-8")
    credited = re.findall(r"^\| (\w+) \|", page, re.M)[1:]
    assert credited == datasets()["package"].unique().tolist()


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
