# Bridge, on a WidowX, in its authors' own release. The limits are those of RT-1-X.
# The schema's description of the action, as joint velocities, is a template's and is wrong.
version: 1
name: bridge_dataset
rate: 5
camera: observation/image_0
instruction: language_instruction
position: {key: action, mode: relative, columns: [0, 1, 2], unit: 1, limit: 0.05}
rotation: {key: action, mode: relative, columns: [3, 4, 5], unit: 1, limit: 0.25}
gripper: {key: action, column: 6, mode: absolute, open: 1, closed: 0}
