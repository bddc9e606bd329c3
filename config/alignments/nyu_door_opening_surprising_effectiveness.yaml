# NYU VINN, on a Hello Stretch. The camera is on the wrist.
version: 1
name: nyu_door_opening_surprising_effectiveness
rate: 3
camera: observation/image
instruction: observation/natural_language_instruction
position: {key: action/world_vector, mode: velocity}
rotation: {key: action/rotation_delta, mode: velocity}
gripper: {key: action/gripper_closedness_action, mode: relative, open: -1, closed: 1}
terminate: {key: action/terminate_episode}
