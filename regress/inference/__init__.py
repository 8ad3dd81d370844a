"""Extractors, summaries, analysis of variance, intervals, predictions and tests."""
