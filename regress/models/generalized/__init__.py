"""``glm`` and ``glm_nb``: generalised linear models, fitted by Fisher scoring."""
