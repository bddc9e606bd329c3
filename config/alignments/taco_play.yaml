# Task Agnostic Robot Play, on a Franka. Actions and gripper sign are as Octo reads them.
# RT-1-X took the absolute `action/actions`, and the schema's description has 1 for closed.
version: 1
name: taco_play
rate: 15
camera: observation/rgb_static
instruction: observation/natural_language_instruction
position: {key: action/rel_actions_world, mode: relative, columns: [0, 1, 2]}
rotation: {key: action/rel_actions_world, mode: relative, columns: [3, 4, 5]}
gripper: {key: action/rel_actions_world, column: 6, mode: absolute, open: 1, closed: -1}
terminate: {key: action/terminate_episode}
