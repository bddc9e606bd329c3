# `saycan bench transfer`: the task, the three robots and the training.
version: 1

scene: kitchen
places: [table, close counter, far counter]
# Round objects, for which the hand need not turn. Any object of the scene may stand beside them.
objects: [coke, pepsi, 7up, redbull, grapefruit soda, lime soda, tea, water bottle, apple]
others: [1, 5]

# On its held-out episodes, `alone` does best within 500 steps.
steps: {alone: 1000, mixed: 16000}
batch: 16
learning_rate: 0.0015

target: compact
robots:
  - demonstrations: 1300
    weight: 0.47
    build: {}
    alignment:
      name: kitchen
      robot: mobile_manipulator
      rate: 5
      camera: observation/image
      position: {key: action, columns: [0, 1, 2], mode: relative, unit: 1}
      rotation: {key: action, columns: [3, 4, 5], mode: absolute, unit: 1}
      gripper: {key: action, column: 6, mode: absolute, open: 0, closed: 1}

  - demonstrations: 1300
    weight: 0.41
    build:
      upper_arm: 1.05
      forearm: 1.15
      colour: 4a78b8
      head_shift: [0.06, 0.15, 0.0]
      camera_turn: [0.1, 0.0, -0.2]
      vertical_fov: 0.92
      image_size: [256, 192]
    alignment:
      name: long
      rate: 2.5
      camera: observation/image
      position: {key: action, columns: [0, 1, 2], mode: velocity, unit: 1}
      rotation: {key: action, columns: [3, 4, 5], mode: absolute, unit: 1}
      gripper: {key: action, column: 6, mode: absolute, open: 1, closed: 0}

  - demonstrations: 50
    weight: 0.12
    build:
      upper_arm: 0.92
      forearm: 1.05
      locked: [arm_joint_3]
      colour: 8d9199
      head_shift: [0.0, 0.08, -0.05]
      camera_turn: [0.05, -0.07, -0.05]
      vertical_fov: 0.9
      image_size: [288, 224]
    alignment:
      name: compact
      rate: 4
      camera: observation/image
      position: {key: action, columns: [0, 1, 2], mode: relative, unit: 0.001}
      rotation: {key: action, columns: [3, 4, 5], mode: absolute, unit: 0.017453292519943295}
      gripper: {key: action, column: 6, mode: absolute, open: 1, closed: -1}
