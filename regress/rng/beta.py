"""The beta sampler of Cheng (1978), Communications of the ACM 21, 317-322."""

from math import exp, log, sqrt

from regress.rng.rejection import Reader

# log(4), to the paper's digits.
_LOG_4 = 1.3862944


class Beta:
    """Rejection from a log-logistic distribution of the odds, with two uniform numbers a try.

    The paper's algorithms BB and BC differ in which shape leads, and in quick pretests that
    leave the verdict as it is. Only the full test is made here.
    """

    def __init__(self, shape1: float, shape2: float) -> None:
        low, high = sorted((shape1, shape2))
        self.total = total = low + high
        if low > 1:
            self.a, self.b, self.is_swapped = low, high, shape1 > shape2
            self.spread = sqrt((total - 2) / (2 * low * high - total))
        else:
            self.a, self.b, self.is_swapped = high, low, shape1 <= shape2
            self.spread = 1 / low

    def draw(self, reader: Reader) -> float:
        """One draw."""
        while True:
            u, v = reader.uniform(), reader.uniform()
            step = self.spread * log(u / (1 - u))
            # With a tiny shape the odds overflow, so the larger of w and b is the unit.
            excess = step + log(self.a / self.b)
            w, b = exp(min(excess, 0)), exp(min(-excess, 0))
            log_sum = log(self.b * (w + b)) + max(excess, 0)
            height = self.total * (log(self.total) - log_sum) + (self.a + 1 / self.spread) * step
            if height - _LOG_4 >= log(u * u * v):
                return (b if self.is_swapped else w) / (w + b)
