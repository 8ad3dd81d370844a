"""Ridge regression, the lasso and the elastic net."""
