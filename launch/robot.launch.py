"""Starts our nodes and the drivers for a robot that is already running, given its profile."""

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument

from saycan_planner.ros.bringup.launch_description import launch_description


def generate_launch_description() -> LaunchDescription:
    return launch_description(
        "robot", DeclareLaunchArgument("robot", description="A robot profile, or a shipped name")
    )
