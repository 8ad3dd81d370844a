"""Terms, contrasts, the model frame, and the frozen spec that turns rows into X."""
