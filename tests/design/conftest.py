import numpy as np
import pytest

from regress import data, factor


@pytest.fixture
def cars():
    """mtcars with a factor, an ordered factor, text and a logical."""
    frame = data("mtcars")
    return frame.assign(
        f=factor(frame["cyl"]),
        o=factor(frame["gear"], ordered=True),
        s=np.where(frame["am"], "A", "b"),
        l=frame["vs"] == 1,
    )
