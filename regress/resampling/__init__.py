"""Verbs that draw samples and fit models again and again."""
