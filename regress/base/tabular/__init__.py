"""Making matrices and data frames, naming them and joining them."""
