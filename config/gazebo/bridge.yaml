# For ros_gz_bridge with a stock Gazebo (Harmonic). NOT RUN: it is checked only against the bridge's
# source, and against the topics of this package's own bridge.
- {ros_topic_name: clock, gz_topic_name: /clock, direction: GZ_TO_ROS,
   ros_type_name: rosgraph_msgs/msg/Clock, gz_type_name: gz.msgs.Clock}
- {ros_topic_name: odom, gz_topic_name: /odom, direction: GZ_TO_ROS,
   ros_type_name: nav_msgs/msg/Odometry, gz_type_name: gz.msgs.Odometry}
- {ros_topic_name: joint_states, gz_topic_name: /joint_states, direction: GZ_TO_ROS,
   ros_type_name: sensor_msgs/msg/JointState, gz_type_name: gz.msgs.Model}
- {ros_topic_name: camera/image_raw, gz_topic_name: /camera/image, direction: GZ_TO_ROS,
   ros_type_name: sensor_msgs/msg/Image, gz_type_name: gz.msgs.Image}
- {ros_topic_name: camera/depth/image_raw, gz_topic_name: /camera/depth_image, direction: GZ_TO_ROS,
   ros_type_name: sensor_msgs/msg/Image, gz_type_name: gz.msgs.Image}
- {ros_topic_name: camera/camera_info, gz_topic_name: /camera/camera_info, direction: GZ_TO_ROS,
   ros_type_name: sensor_msgs/msg/CameraInfo, gz_type_name: gz.msgs.CameraInfo}
- {ros_topic_name: cmd_vel, gz_topic_name: /cmd_vel, direction: ROS_TO_GZ,
   ros_type_name: geometry_msgs/msg/Twist, gz_type_name: gz.msgs.Twist}
- {ros_topic_name: arm_controller/joint_trajectory, gz_topic_name: /arm, direction: ROS_TO_GZ,
   ros_type_name: trajectory_msgs/msg/JointTrajectory, gz_type_name: gz.msgs.JointTrajectory}
- {ros_topic_name: gripper_controller/joint_trajectory, gz_topic_name: /gripper, direction: ROS_TO_GZ,
   ros_type_name: trajectory_msgs/msg/JointTrajectory, gz_type_name: gz.msgs.JointTrajectory}
