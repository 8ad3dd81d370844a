"""Arrays, and R's loops over vectors, lists and margins."""
