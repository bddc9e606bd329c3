"""Behavior trees: their XML, and making, estimating and running them."""
