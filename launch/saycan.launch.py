"""The planner, value function, skill servers and command gate, for a robot that runs already."""

from launch import LaunchDescription

from saycan_planner.ros.launching import launch_description


def generate_launch_description() -> LaunchDescription:
    return launch_description(simulated=False)
