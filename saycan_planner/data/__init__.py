"""Episodes and data sets: our own format, RLDS, LeRobot and rosbag2."""
