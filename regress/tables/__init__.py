"""Results as tidy data frames, and data frames as tables for a report."""

from regress.tables.augmenting import augment
from regress.tables.glancing import glance
from regress.tables.reporting import kable
from regress.tables.tidying import tidy

__all__ = ["augment", "glance", "kable", "tidy"]
