import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def assert_frame(r):
    """Compare a frame with the one that R recorded under `name`, column by column."""

    def compare(name, frame):
        expected = r.values[name]
        assert type(frame) is pd.DataFrame
        assert list(frame.columns) == list(expected)
        for label, column in frame.items():
            cells = np.atleast_1d(np.array(expected[label], dtype=object)).tolist()
            if pd.api.types.is_numeric_dtype(column):
                numbers = [np.nan if cell == "NA" else float(cell) for cell in cells]
                np.testing.assert_allclose(column, numbers, rtol=1e-8, atol=1e-300, err_msg=label)
            else:
                assert column.tolist() == cells

    return compare
