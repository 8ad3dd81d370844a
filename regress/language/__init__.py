"""R expressions: parse, deparse, evaluate, and the table of functions."""
