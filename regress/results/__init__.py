"""The labelled vector, matrix, table and record types that verbs return."""
