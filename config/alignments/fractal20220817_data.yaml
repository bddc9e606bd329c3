# RT-1, on the Google robot. The base's actions are left out.
# Of the three numbers of terminate_episode, the first ends the episode.
version: 1
name: fractal20220817_data
rate: 3
camera: observation/image
instruction: observation/natural_language_instruction
position: {key: action/world_vector, mode: relative}
rotation: {key: action/rotation_delta, mode: relative}
gripper: {key: action/gripper_closedness_action, mode: relative, open: -1, closed: 1}
terminate: {key: action/terminate_episode}
