"""R's random stream: after ``set_seed`` these give the draws of R 3.6 and later."""

from regress.rng.continuous import rcauchy, rchisq, rexp, rnorm, rt, runif
from regress.rng.discrete import rbinom, rpois
from regress.rng.sampling import sample, sample_int
from regress.rng.stream import set_seed

__all__ = [
    "rbinom",
    "rcauchy",
    "rchisq",
    "rexp",
    "rnorm",
    "rpois",
    "rt",
    "runif",
    "sample",
    "sample_int",
    "set_seed",
]
