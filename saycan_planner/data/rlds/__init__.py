"""Reads and writes RLDS, the format of Open X-Embodiment, without TensorFlow."""
