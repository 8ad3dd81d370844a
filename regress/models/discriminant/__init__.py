"""The classifiers that courses set beside logistic regression."""
