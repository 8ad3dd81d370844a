"""The bundled data sets, and readers for the user's own files."""

from regress.loading.bundled import data, datasets
from regress.loading.delimited import read_csv
from regress.loading.r_files import read_rdata, read_rds

__all__ = ["data", "datasets", "read_csv", "read_rdata", "read_rds"]
