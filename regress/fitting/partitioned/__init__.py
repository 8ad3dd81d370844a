"""Fits to a Dask frame: the same blocks, reduced partition by partition and merged in a tree."""
