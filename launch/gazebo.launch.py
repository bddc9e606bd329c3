"""Starts our nodes with the robot in Gazebo."""

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument

from saycan_planner.ros.bringup.launch_description import launch_description


def generate_launch_description() -> LaunchDescription:
    return launch_description(
        "gazebo",
        DeclareLaunchArgument("gui", default_value="false", description="true opens its window"),
        DeclareLaunchArgument(
            "stock",
            default_value="false",
            description="true takes the gz and ros_gz_bridge of the ROS install",
        ),
    )
