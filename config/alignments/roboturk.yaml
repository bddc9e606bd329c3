# RoboTurk, on a Sawyer.
version: 1
name: roboturk
rate: 10
camera: observation/front_rgb
instruction: observation/natural_language_instruction
position: {key: action/world_vector, mode: relative}
rotation: {key: action/rotation_delta, mode: relative}
gripper: {key: action/gripper_closedness_action, mode: absolute, open: -1, closed: 1}
terminate: {key: action/terminate_episode}
