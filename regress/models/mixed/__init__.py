"""Linear mixed models, after Bates, Mächler, Bolker and Walker (2015)."""
