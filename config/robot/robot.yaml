# What the simulator and the controllers must know about the robot beyond its URDF.
version: 1
urdf: mobile_manipulator.urdf

base:
  frame: base_link            # on the floor, midway between the wheels
  wheel_joints: [left_wheel_joint, right_wheel_joint]
  wheel_radius: 0.09
  wheel_separation: 0.42
  casters: [front_caster_link, rear_caster_link]
  radius: 0.26
  max_speed: 0.8
  max_turn_rate: 1.8
  max_acceleration: 1.5
  max_turn_acceleration: 5.0

arm:
  joints: [arm_joint_1, arm_joint_2, arm_joint_3, arm_joint_4, arm_joint_5, arm_joint_6, arm_joint_7]
  tool_frame: tool_link       # between the fingertips; z points out of the hand, the fingers move along y
  shoulder: [0.08, -0.10, 0.98]
  reach: 0.78                 # from the shoulder, seen from above, with the hand pointing down
  stow_position: [0.21, -0.22, 1.07]
  rest_posture: [-0.7, -0.6, 0.0, 2.3, 0.0, 1.4, -0.7]   # near the stow position; IK leans towards it
  max_tool_speed: 0.6
  max_tool_turn_rate: 2.5

gripper:
  finger_joints: [left_finger_joint, right_finger_joint]
  max_opening: 0.10
  fingertip: 0.012            # how far the fingers reach past the tool frame

camera:
  frame: head_camera_optical_frame
  vertical_fov: 0.95
  width: 320
  height: 240
