"""Generates training data, and trains the language adapters, probes and skill models."""
