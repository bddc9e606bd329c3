std_msgs/Header header
string[] names  # may repeat
geometry_msgs/Pose[] poses
