"""One folder a family: its fit, its summary and text, and the verbs where it is special."""
