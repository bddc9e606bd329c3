# Task Agnostic Robot Play, on a Franka. RT-1-X took the absolute `action/actions` instead.
# The schema's description has the gripper's sign the other way. This is its authors' and Octo's.
version: 1
name: taco_play
rate: 15
camera: observation/rgb_static
instruction: observation/natural_language_instruction
position: {key: action/rel_actions_world, mode: relative, columns: [0, 1, 2], unit: 0.02}
rotation: {key: action/rel_actions_world, mode: relative, columns: [3, 4, 5], unit: 0.05}
gripper: {key: action/rel_actions_world, column: 6, mode: absolute, open: 1, closed: -1}
terminate: {key: action/terminate_episode}
