"""``lm`` and ``aov``, and what is special to least squares."""
