"""Choosing among models by adding and dropping terms."""
