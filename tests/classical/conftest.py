import copy
import pickle

import cloudpickle
import pytest


@pytest.fixture
def assert_matches(r):
    """Checks a result's text and its tidy table against R's, after copying it in each way."""

    def check(name, result):
        packed = cloudpickle.dumps(result)
        # The calling module's variables are not in it.
        assert b"REFUSALS" not in packed
        result = pickle.loads(pickle.dumps(copy.deepcopy(pickle.loads(packed))))
        r.assert_prints(name, result)
        table, expected = result.tidy(), r.values[name]
        assert list(table) == list(expected)
        for column, recorded in expected.items():
            cells = recorded if isinstance(recorded, list) else [recorded]
            if table[column].dtype.kind in "fi":
                cells = pytest.approx([float(cell) for cell in cells], rel=1e-7, abs=1e-15)
            assert table[column].tolist() == cells, column

    return check
