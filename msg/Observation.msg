# The robot's sensor readings. A sequence is empty if the robot has no such sensor.
std_msgs/Header header
CameraView[] cameras
sensor_msgs/JointState[<=1] joints
nav_msgs/Odometry[<=1] odometry
geometry_msgs/PoseStamped[<=1] end_effector
GripperState[<=1] gripper
string robot_at  # the place where the robot stands; empty if at none or unknown
