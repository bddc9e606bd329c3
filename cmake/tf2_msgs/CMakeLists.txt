cmake_minimum_required(VERSION 3.21)
project(tf2_msgs)

include(../interfaces.cmake)
generate_interfaces(geometry_msgs)
ament_package()
