"""Reads and writes LeRobot's data set format, version 3, without the lerobot package."""
