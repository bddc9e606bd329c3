"""Behavior trees: reading and writing their XML, and generating, estimating and running them."""
