std_msgs/Header header
string[] names  # may repeat
geometry_msgs/Pose[] poses
string[] shapes  # box, or cylinder along z
geometry_msgs/Vector3[] sizes  # full extents in metres
