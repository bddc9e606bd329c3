"""Starts our nodes without a driver, for a robot that provides their topics itself."""

from launch import LaunchDescription

from saycan_planner.ros.bringup.launch_description import launch_description


def generate_launch_description() -> LaunchDescription:
    return launch_description("robot")
