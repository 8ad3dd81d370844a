"""The bundled data sets, and readers for the user's own files."""

from regress.loading.blank_separated import read_table
from regress.loading.bundled import data, datasets
from regress.loading.delimited import read_csv
from regress.loading.labelled_files import read_dta, read_sav
from regress.loading.r_files import read_rdata, read_rds
from regress.loading.workbooks import read_excel
from regress.loading.writing import write_csv

__all__ = [
    "data",
    "datasets",
    "read_csv",
    "read_dta",
    "read_excel",
    "read_rdata",
    "read_rds",
    "read_sav",
    "read_table",
    "write_csv",
]
