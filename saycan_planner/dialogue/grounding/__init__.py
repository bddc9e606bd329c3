"""Resolving the goal language against the belief."""
