"""The classical tests of means, variances, ranks, counts and series, and their power."""
