"""rosbag2 recordings of teleoperation, read through a robot profile."""
