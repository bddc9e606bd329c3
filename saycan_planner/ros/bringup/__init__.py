"""Describes the nodes of each world, and starts them from a launch file or as processes."""
