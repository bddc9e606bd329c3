"""Nodes and robot drivers: the only package that imports rclpy."""
