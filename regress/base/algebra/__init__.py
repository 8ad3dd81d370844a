"""R's linear algebra, which keeps the names of rows and columns."""
