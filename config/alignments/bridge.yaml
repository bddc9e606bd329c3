# Bridge, on a WidowX, as Open X-Embodiment holds it. The limits are those of RT-1-X.
version: 1
name: bridge
rate: 5
camera: observation/image
instruction: observation/natural_language_instruction
position: {key: action/world_vector, mode: relative, unit: 1, limit: 0.05}
rotation: {key: action/rotation_delta, mode: relative, unit: 1, limit: 0.25}
gripper: {key: action/open_gripper, mode: absolute, open: 1, closed: 0}
terminate: {key: action/terminate_episode}
