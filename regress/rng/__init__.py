"""R's random stream: after ``set_seed`` these give the draws of R 3.6 and later."""

from regress.rng.continuous import rnorm, runif
from regress.rng.sampling import sample, sample_int
from regress.rng.stream import set_seed

__all__ = ["rnorm", "runif", "sample", "sample_int", "set_seed"]
