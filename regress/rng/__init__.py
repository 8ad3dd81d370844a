"""R's random stream: after ``set_seed`` these give the draws of R 3.6 and later."""

from regress.rng.continuous import rcauchy, rchisq, rexp, rlnorm, rlogis, rnorm, rt, runif
from regress.rng.discrete import rbinom, rnbinom, rpois
from regress.rng.rgamma_rbeta_rf import rbeta, rf, rgamma
from regress.rng.sampling import sample, sample_int
from regress.rng.stream import set_seed

__all__ = [
    "rbeta",
    "rbinom",
    "rcauchy",
    "rchisq",
    "rexp",
    "rf",
    "rgamma",
    "rlnorm",
    "rlogis",
    "rnbinom",
    "rnorm",
    "rpois",
    "rt",
    "runif",
    "sample",
    "sample_int",
    "set_seed",
]
