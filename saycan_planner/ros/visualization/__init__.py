"""Markers and images for rviz."""
