"""The boot package: the bootstrap of any statistic, and the cross-validation of any model."""
