"""Fits that resist outliers: M-estimates, trimmed squares and quantiles."""
