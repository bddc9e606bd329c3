"""Benchmarks of the language model's time and memory."""
