# Cable Routing, on a Franka. The gripper stays closed, and the hand turns only about z.
version: 1
name: berkeley_cable_routing
rate: 10
camera: observation/image
instruction: observation/natural_language_instruction
position: {key: action/world_vector, mode: velocity}
rotation: {key: action/rotation_delta, mode: velocity}
terminate: {key: action/terminate_episode}
