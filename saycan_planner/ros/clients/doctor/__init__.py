"""The checks of `saycan doctor`. They only read, and never command the robot."""
