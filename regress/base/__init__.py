"""R's values and general functions, each written once, for Python callers and formulas alike.

A fit needs only the values, so the public names are gathered in `public`, not here.
"""
