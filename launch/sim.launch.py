"""The nodes of saycan.launch.py together with a simulated robot."""

from launch import LaunchDescription

from saycan_planner.ros.launching import launch_description


def generate_launch_description() -> LaunchDescription:
    return launch_description(simulated=True)
