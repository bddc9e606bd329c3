"""Training the goal adapter and the probes of a language model."""
