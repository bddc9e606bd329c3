<?xml version="1.0"?>
<package format="3">
  <name>tf2_msgs</name>
  <version>0.0.0</version>
  <description>The type of /tf, which the ROS wheels lack. Built only where it is absent.</description>
  <maintainer email="maintainers@example.org">saycan_planner maintainers</maintainer>
  <license>Apache-2.0</license>
  <member_of_group>rosidl_interface_packages</member_of_group>
</package>
