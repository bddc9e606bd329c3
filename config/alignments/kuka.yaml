# QT-Opt, on a Kuka iiwa. Failed grasps are in the data too.
# Of the three numbers of terminate_episode, the first ends the episode.
version: 1
name: kuka
rate: 10
camera: observation/image
instruction: observation/natural_language_instruction
position: {key: action/world_vector, mode: relative}
rotation: {key: action/rotation_delta, mode: relative}
gripper: {key: action/gripper_closedness_action, mode: relative, open: -1, closed: 1}
terminate: {key: action/terminate_episode}
