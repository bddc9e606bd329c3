# The robot of the simulators. Its topics are those that it has in Gazebo.
version: 1
name: mobile_manipulator
urdf: mobile_manipulator.urdf

topics: {tf: tf, tf_static: tf_static}

base:
  frame: base_link
  topic: cmd_vel
  radius: 0.26
  max_speed: 0.8
  max_turn_rate: 1.8
  place_tolerance: 0.15

arm:
  driver: trajectory
  topic: arm_controller/joint_trajectory
  joints: [arm_joint_1, arm_joint_2, arm_joint_3, arm_joint_4, arm_joint_5, arm_joint_6, arm_joint_7]
  tool_frame: tool_link
  shoulder: [0.08, -0.10, 0.98]
  reach: 0.78
  stow_position: [0.21, -0.22, 1.07]
  rest_posture: [-0.7, -0.6, 0.0, 2.3, 0.0, 1.4, -0.7]
  max_tool_speed: 0.6
  max_tool_turn_rate: 2.5

gripper:
  driver: trajectory
  topic: gripper_controller/joint_trajectory
  joints: [left_finger_joint, right_finger_joint]
  closed: 0.0
  open: 0.05
  max_opening: 0.10
  fingertip: 0.012

camera:
  image: camera/image_raw
  info: camera/camera_info
  depth: camera/depth/image_raw
  optics: {frame: head_camera_optical_frame, vertical_fov: 0.95, image_size: [320, 240]}

scene_file: kitchen
