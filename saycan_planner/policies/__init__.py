"""Learned policies: their networks and checkpoints."""
