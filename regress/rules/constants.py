"""R's built-in vectors of text."""

import numpy as np

from regress.language.vocabulary import CONSTANTS

letters = np.array(CONSTANTS["letters"], dtype=object)
LETTERS = np.array(CONSTANTS["LETTERS"], dtype=object)
month_name = np.array(CONSTANTS["month.name"], dtype=object)
month_abb = np.array(CONSTANTS["month.abb"], dtype=object)
