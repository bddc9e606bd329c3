# Jaco Play, on a Jaco 2. The hand does not turn.
# Of the three numbers of terminate_episode, the first ends the episode.
version: 1
name: jaco_play
rate: 10
camera: observation/image
instruction: observation/natural_language_instruction
position: {key: action/world_vector, mode: relative}
gripper: {key: action/gripper_closedness_action, mode: relative, open: -1, closed: 1}
terminate: {key: action/terminate_episode}
