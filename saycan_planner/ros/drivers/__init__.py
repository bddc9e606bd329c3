"""Adapters between our topics and a real robot's ros2_control, MoveIt Servo, Nav2 and TF."""
