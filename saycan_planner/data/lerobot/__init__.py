"""LeRobot's data set format, version 3, without LeRobot."""
