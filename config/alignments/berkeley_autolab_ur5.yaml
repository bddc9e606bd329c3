# Berkeley Autolab UR5.
version: 1
name: berkeley_autolab_ur5
rate: 5
camera: observation/image
instruction: observation/natural_language_instruction
position: {key: action/world_vector, mode: relative}
rotation: {key: action/rotation_delta, mode: relative}
gripper: {key: action/gripper_closedness_action, mode: relative, open: -1, closed: 1}
terminate: {key: action/terminate_episode}
