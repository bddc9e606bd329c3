"""What `saycan doctor` looks at. It only listens, and never commands the robot."""
