"""Rules for dplyr, tidyr, tibble, forcats and purrr, and for pipelines of infer and tidymodels."""

from regress.porting.tidyverse import pipelines, rewritten, scoped, vectors, verbs  # noqa: F401
