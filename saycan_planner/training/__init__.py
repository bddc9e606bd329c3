"""Training: generated data, and the models that learn from it."""
