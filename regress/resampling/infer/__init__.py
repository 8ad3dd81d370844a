"""infer's verbs: inference by bootstrap, permutation and simulation."""
