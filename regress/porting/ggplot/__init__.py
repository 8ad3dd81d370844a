"""Rules that turn ggplot2 into plotnine, whose own classes say which arguments there are."""

from regress.porting.ggplot import components, layers, plots  # noqa: F401
