"""Scenes, skills and the decision loop. Imports no torch, ROS or simulator."""
