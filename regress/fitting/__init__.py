"""Blocks of rows, in memory or in Dask partitions, to a frozen fit."""
