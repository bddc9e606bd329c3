"""Conversions between ROS messages and this package's own types."""
