# Austin VIOLA, on a Franka.
version: 1
name: viola
rate: 20
camera: observation/agentview_rgb
instruction: observation/natural_language_instruction
position: {key: action/world_vector, mode: relative}
rotation: {key: action/rotation_delta, mode: relative}
gripper: {key: action/gripper_closedness_action, mode: absolute, open: -1, closed: 1}
terminate: {key: action/terminate_episode}
